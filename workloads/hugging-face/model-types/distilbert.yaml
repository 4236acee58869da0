# DistilBERT, which has no pooler.
like: [bert]
reads: {num_hidden_layers: 6}
aliases: {dim: hidden_size, hidden_dim: intermediate_size}
ignores: [sinusoidal_pos_embds, tie_weights_]
model:
  head_transform: not (per_token or bare)
modules:
  query: [attention.q_lin]
  key: [attention.k_lin]
  value: [attention.v_lin]
  attention_out: [attention.out_lin]
  mlp_up: [ffn.lin1]
  mlp_down: [ffn.lin2]
