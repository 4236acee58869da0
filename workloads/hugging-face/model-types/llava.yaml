# LLaVA 1.5, and models such as Pixtral-12B that share its layout.
like: [wrapper]
reads:
  vision_config:
    {hidden_size: 1024, intermediate_size: 4096, num_hidden_layers: 24, num_attention_heads: 16,
     patch_size: 14, image_size: 336}
  vision_feature_layer: -2
parts: {text_config: llama, vision_config: llava-tower}
ignores: [image_seq_length, vision_feature_select_strategy, multimodal_projector_bias]
model:
  tied_embeddings: tie_word_embeddings or nil
