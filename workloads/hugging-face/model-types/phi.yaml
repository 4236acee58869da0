# Phi-1 and Phi-2.
like: [gpt_neox]
reads:
  {vocab_size: 51200, hidden_size: 2048, intermediate_size: 8192, num_hidden_layers: 24,
   num_attention_heads: 32, qk_layernorm: false}
model: {qk_norm: qk_layernorm}
modules:
  query: [self_attn.q_proj]
  key: [self_attn.k_proj]
  value: [self_attn.v_proj]
  attention_out: [self_attn.dense]
  mlp_up: [mlp.fc1]
  mlp_down: [mlp.fc2]
