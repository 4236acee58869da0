# GLM-4.5 to 4.7.
like: [decoder, deepseek-experts]
reads:
  {vocab_size: 151552, hidden_size: 4096, intermediate_size: 10944, num_hidden_layers: 46,
   num_attention_heads: 96, num_key_value_heads: 8, max_position_embeddings: 131072,
   n_routed_experts: 128, num_experts_per_tok: 8, moe_intermediate_size: 1408,
   first_k_dense_replace: 1, num_nextn_predict_layers: 1}
model: {out_bias: null}
