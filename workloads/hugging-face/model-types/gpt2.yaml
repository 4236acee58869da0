# GPT-2, with a learned table of positions.
like: [classic-block, no-cross-attention]
reads:
  {vocab_size: 50257, hidden_size: 768, num_hidden_layers: 12, num_attention_heads: 12,
   max_position_embeddings: 1024}
ignores:
  [n_ctx, n_special, predict_special_tokens, "summary_*", "scale_attn_*", reorder_and_upcast_attn]
model: {positions: max_position_embeddings}
modules:
  query: [attn.c_attn]
  key: [attn.c_attn]
  value: [attn.c_attn]
  attention_out: [attn.c_proj]
  mlp_up: [mlp.c_fc]
  mlp_down: [mlp.c_proj]
