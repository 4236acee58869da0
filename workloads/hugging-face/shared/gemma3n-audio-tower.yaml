# Gemma 3n's conformer, which keeps every fourth frame and pads to a fixed number of tokens.
like: [gemma-audio]
reads: {hidden_size: 1536, input_feat_size: 128, conf_reduction_factor: 4}
aliases:
  {conf_num_hidden_layers: num_hidden_layers, conf_num_attention_heads: num_attention_heads,
   conf_conv_kernel_size: conv_kernel_size, sscp_conv_channel_size: subsampling_conv_channels,
   conf_attention_chunk_size: attention_chunk_size,
   conf_attention_context_left: attention_context_left,
   conf_attention_context_right: attention_context_right}
ignores:
  [vocab_size, vocab_offset, sscp_conv_kernel_size, sscp_conv_stride_size,
   conf_positional_bias_size]
let: {bands: input_feat_size}
model:
  audio.merge: conf_reduction_factor
  audio.clip: "parent.audio_soft_tokens_per_image * conf_reduction_factor / 25 .. ' s'"
  audio.projector: "hidden_size .. 'x' .. model.hidden .. '/' .. conf_reduction_factor"
