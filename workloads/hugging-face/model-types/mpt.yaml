# MPT, read as the publisher's code reads it. Transformers always builds the 7B model's layer.
like: [classic-block]
reads:
  {vocab_size: 50368, hidden_size: 2048, num_hidden_layers: 24, num_attention_heads: 16,
   max_position_embeddings: 2048, expansion_ratio: 4, no_bias: true, learned_pos_emb: true,
   attn_config: null}
ignores: [init_config, init_device, embedding_fraction, norm_type, verbose, fc_type]
# Transformers saves a map of labels, and its inverse, in attn_config too.
within:
  attn_config:
    [attn_type, kv_n_heads, qk_ln, qk_gn, rope, "alibi*", sliding_window_size, attn_impl, fused_qkv,
     attn_uses_sequence_id, prefix_lm, softmax_scale]
model:
  ffn: "intermediate_size or floor(hidden_size * expansion_ratio)"
  bias: not no_bias
  kv_heads:
    "at(attn_config, 'attn_type') == 'multiquery_attention' and 1 or num_key_value_heads or
     at(attn_config, 'kv_n_heads')"
  qk_norm: "at(attn_config, 'qk_ln') or at(attn_config, 'qk_gn')"
  window: "sliding_window or max(0, at(attn_config, 'sliding_window_size') or 0)"
  rope: "at(attn_config, 'rope') or false"
  positions:
    "learned_pos_emb and at(attn_config, 'alibi') == false and not at(attn_config, 'rope') and
     max_position_embeddings or nil"
modules:
  query: [attn.Wqkv]
  key: [attn.Wqkv]
  value: [attn.Wqkv]
  attention_out: [attn.out_proj]
  mlp_up: [ffn.up_proj]
  mlp_down: [ffn.down_proj]
