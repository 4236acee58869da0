# The vision transformer, whose classes stand in for a vocabulary.
like: [classic-block]
reads:
  {hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 12, num_attention_heads: 12,
   tie_word_embeddings: false, image_size: 224, patch_size: 16, num_channels: 3}
ignores: [qkv_bias, encoder_stride, pooler_act, pooler_output_size]
model:
  architecture: "'encoder'"
  vocab: "max(classes, 1)"
  patch_features: patch_size * patch_size * num_channels
  positions: "(image_size // patch_size) * (image_size // patch_size) + 1"
  head_transform: bare
