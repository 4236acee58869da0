# GPT-J, whose attention has no biases.
like: [gpt_neox]
reads:
  {vocab_size: 50400, hidden_size: 4096, intermediate_size: null, num_hidden_layers: 28,
   num_attention_heads: 16, attention_bias: false}
ignores: ["summary_*", scale_attn_weights, n_ctx]
modules:
  query: [attn.q_proj]
  key: [attn.k_proj]
  value: [attn.v_proj]
  attention_out: [attn.out_proj]
  mlp_up: [mlp.fc_in]
  mlp_down: [mlp.fc_out]
