# BLOOM, whose ALiBi needs no table of positions.
like: [classic-block]
reads: {vocab_size: 250880, hidden_size: 64, num_hidden_layers: 2, num_attention_heads: 8}
ignores:
  [apply_residual_connection_post_layernorm, attention_softmax_in_fp32, masked_softmax_fusion,
   offset_alibi, seq_length, "skip_bias_add*", slow_but_exact]
modules:
  query: [self_attention.query_key_value]
  key: [self_attention.query_key_value]
  value: [self_attention.query_key_value]
  attention_out: [self_attention.dense]
  mlp_up: [mlp.dense_h_to_4h]
  mlp_down: [mlp.dense_4h_to_h]
