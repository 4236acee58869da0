# StarCoder2, which is the classic layer with rotary positions and grouped queries.
like: [classic-block]
reads:
  {vocab_size: 49152, hidden_size: 3072, intermediate_size: 12288, num_hidden_layers: 30,
   num_attention_heads: 24, num_key_value_heads: 2, max_position_embeddings: 4096, use_bias: true}
ignores: [mlp_type, norm_type]
model: {rope: true, bias: use_bias}
modules:
  mlp_up: [mlp.c_fc]
  mlp_down: [mlp.c_proj]
