# Whisper's encoder. The projector takes as many frames at once as fill intermediate_size.
reads:
  {hidden_size: 1280, intermediate_size: 5120, num_hidden_layers: 32, num_attention_heads: 20,
   num_mel_bins: 128, max_source_positions: 1500}
aliases:
  {d_model: hidden_size, encoder_ffn_dim: intermediate_size, encoder_layers: num_hidden_layers,
   encoder_attention_heads: num_attention_heads}
ignores: [vocab_size, scale_embedding, head_dim, num_key_value_heads]
let:
  merge: "max(intermediate_size // hidden_size, 1)"
model:
  audio.layers: num_hidden_layers
  audio.hidden: hidden_size
  audio.heads: num_attention_heads
  audio.ffn: intermediate_size
  audio.mlp: "'gelu'"
  audio.norm: "'layernorm'"
  audio.bias: true
  audio.positions: max_source_positions
  audio.rate: 50
  audio.clip: "max_source_positions / 50 .. ' s'"
  audio.merge: merge
  audio.stem:
    "{3 * num_mel_bins .. 'x' .. hidden_size .. '/0.5', 3 * hidden_size .. 'x' .. hidden_size}"
  audio.projector:
    "{intermediate_size .. 'x' .. model.hidden .. '/' .. merge, model.hidden .. 'x' .. model.hidden
     .. '/' .. merge}"
