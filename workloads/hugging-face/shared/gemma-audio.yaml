# Gemma's conformer. Two convolutions of stride 2, over time and frequency, turn 100 frames a
# second into 25. Each runs on a row for every frequency that it leaves.
reads:
  {hidden_size: 1024, num_hidden_layers: 12, num_attention_heads: 8, conv_kernel_size: 5,
   subsampling_conv_channels: [128, 32], attention_chunk_size: 12, attention_context_left: 13,
   attention_context_right: 0}
ignores: ["*residual_weight", "*attention_logit_cap", "*attention_invalid_logits_value"]
let:
  first: "need(subsampling_conv_channels, 0)"
  second: "need(subsampling_conv_channels, 1)"
model:
  audio.layers: num_hidden_layers
  audio.hidden: hidden_size
  audio.heads: num_attention_heads
  audio.ffn: 4 * hidden_size
  audio.mlp: "'gelu'"
  audio.norm: "'rmsnorm'"
  audio.bias: false
  audio.conformer: conv_kernel_size
  audio.window: attention_chunk_size + attention_context_left - 1 + attention_context_right
  audio.rate: 25
  audio.stem:
    "{'9x' .. first .. '/' .. 1 / bands, 9 * first .. 'x' .. second .. '/' .. 4 / bands, bands // 4
     * second .. 'x' .. hidden_size}"
