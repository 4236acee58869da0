# One projection of a run of samples at 16 kHz, in place of an audio tower.
reads: {audio_embed_dim: 640}
aliases:
  {hidden_size: audio_embed_dim, output_proj_dims: audio_embed_dim,
   audio_samples_per_token: audio_embed_dim}
model:
  audio.layers: 0
  audio.hidden: audio_embed_dim
  audio.rate: 16000 / audio_embed_dim
  audio.projector: "audio_embed_dim .. 'x' .. model.hidden"
