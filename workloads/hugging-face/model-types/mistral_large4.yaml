# Mistral Large 4 with a larger Pixtral tower.
like: [mistral3]
reads:
  text_config: {}
  vision_config:
    {hidden_size: 2048, intermediate_size: 6144, num_hidden_layers: 30, patch_size: 14,
     image_size: 1540}
  tie_word_embeddings: false
parts: {text_config: mistral_large4_text}
