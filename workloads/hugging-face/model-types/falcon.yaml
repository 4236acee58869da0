# Falcon. The 7B model has one key and value head, and the newer layout has num_kv_heads.
like: [classic-block]
reads:
  {vocab_size: 65024, hidden_size: 4544, num_hidden_layers: 32, num_attention_heads: 71,
   max_position_embeddings: 2048, multi_query: true, new_decoder_architecture: false,
   parallel_attn: true, bias: false, alibi: false}
aliases: {n_head_kv: num_key_value_heads}
ignores: [apply_residual_connection_post_layernorm, num_ln_in_parallel_attn, ff_factor]
model:
  kv_heads: "not new_decoder_architecture and multi_query and 1 or num_key_value_heads"
  parallel_block: parallel_attn or new_decoder_architecture
  bias: bias
  rope: not alibi
modules:
  query: [self_attention.query_key_value]
  key: [self_attention.query_key_value]
  value: [self_attention.query_key_value]
  attention_out: [self_attention.dense]
  mlp_up: [mlp.dense_h_to_4h]
  mlp_down: [mlp.dense_4h_to_h]
