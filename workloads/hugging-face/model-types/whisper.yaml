# Whisper, whose encoder takes mel bands through two convolutions.
reads:
  {vocab_size: 51865, d_model: 384, encoder_layers: 4, encoder_attention_heads: 6,
   encoder_ffn_dim: 1536, decoder_layers: 4, decoder_attention_heads: 6, decoder_ffn_dim: 1536,
   num_mel_bins: 80, max_source_positions: 1500, max_target_positions: 448,
   tie_word_embeddings: true}
aliases: {hidden_size: d_model, num_hidden_layers: encoder_layers}
ignores:
  [scale_embedding, use_weighted_layer_sum, classifier_proj_size, apply_spec_augment, "mask_*",
   median_filter_width]
let:
  encodes: layer < encoder_layers
  own_heads: "encodes and encoder_attention_heads ~= decoder_attention_heads"
model:
  architecture: "'encoder-decoder'"
  layers: decoder_layers
  encoder_layers: encoder_layers
  hidden: d_model
  heads: decoder_attention_heads
  ffn: decoder_ffn_dim
  vocab: vocab_size
  tied_embeddings: tie_word_embeddings
  positions: max_target_positions
  context: max_target_positions
  mlp: "'gelu'"
  norm: "'layernorm'"
  bias: true
  rope: false
  speech.bands: num_mel_bins
  speech.positions: max_source_positions
layers:
  by_layer.heads: "own_heads and encoder_attention_heads or nil"
  by_layer.kv_heads: "own_heads and encoder_attention_heads or nil"
  by_layer.head_dim: "own_heads and d_model // encoder_attention_heads or nil"
  by_layer.ffn: "encodes and encoder_ffn_dim ~= decoder_ffn_dim and encoder_ffn_dim or nil"
refuses:
  architectures:
    when: "ends(architecture, 'ForAudioClassification') or ends(architecture, 'ForCausalLM')"
    why: "half of a Whisper cannot be read from its config; import it through PyTorch"
modules:
  attention_out: [self_attn.out_proj]
  mlp_up: [fc1]
  mlp_down: [fc2]
