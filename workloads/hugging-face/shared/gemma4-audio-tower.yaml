# Gemma 4's conformer, whose first convolution has as many channels as there are bands.
like: [gemma-audio]
reads: {output_proj_dims: 1536}
ignores: [use_clipped_linears]
let: {bands: first}
model:
  audio.projector:
    "{hidden_size .. 'x' .. output_proj_dims, output_proj_dims .. 'x' .. model.hidden}"
