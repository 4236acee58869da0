# GPT-NeoX and Pythia, whose attention and MLP run side by side.
like: [classic-block]
reads:
  {vocab_size: 50432, hidden_size: 6144, intermediate_size: 24576, num_hidden_layers: 44,
   num_attention_heads: 64, max_position_embeddings: 2048, tie_word_embeddings: false,
   use_parallel_residual: true, attention_bias: true}
model:
  rope: true
  parallel_block: use_parallel_residual
  bias: attention_bias
  mlp_bias: not attention_bias or nil
modules:
  query: [attention.query_key_value]
  key: [attention.query_key_value]
  value: [attention.query_key_value]
  attention_out: [attention.dense]
  mlp_up: [mlp.dense_h_to_4h]
  mlp_down: [mlp.dense_4h_to_h]
