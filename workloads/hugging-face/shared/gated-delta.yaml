# Qwen's hybrid of gated delta layers with gated attention in every few layers.
reads:
  {head_dim: 256, full_attention_interval: 4, linear_num_key_heads: 16, linear_num_value_heads: 32,
   linear_key_head_dim: 128, linear_value_head_dim: 128, linear_conv_kernel_dim: 4,
   mamba_ssm_dtype: null, attn_output_gate: true, mtp_num_hidden_layers: null,
   mtp_use_dedicated_embeddings: false}
aliases: {num_nextn_predict_layers: mtp_num_hidden_layers}
ignores: [output_gate_type, use_sliding_window, sliding_window, max_window_layers]
let:
  kinds: "{full_attention = 'attention', attention = 'attention', linear_attention = 'recurrent'}"
  usual_mixer:
    "(layer + 1) % max(full_attention_interval or 1, 1) == 0 and 'attention' or 'recurrent'"
model:
  qk_norm: true
  attention_gate: attn_output_gate
  recurrent.heads: linear_num_value_heads
  recurrent.head_dim: linear_value_head_dim
  recurrent.state: linear_key_head_dim
  recurrent.groups: linear_num_key_heads
  recurrent.conv: linear_conv_kernel_dim
  recurrent.gates: 2
  recurrent.state_dtype:
    "choose(mamba_ssm_dtype, {float32 = 'fp32', bfloat16 = 'bf16', float16 = 'fp16'})"
  prediction.layers: mtp_num_hidden_layers
  prediction.mixer: "(mtp_num_hidden_layers or 0) > 0 and 'attention' or nil"
notes:
  "the prediction layers' own embeddings are left out": mtp_use_dedicated_embeddings
