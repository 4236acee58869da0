# MiniMax-M3 with its vision tower.
like: [wrapper]
reads: {vision_config: {}, projector_hidden_size: 6144}
parts: {text_config: minimax_m3_vl_text, vision_config: minimax-tower}
ignores:
  [merged_hidden_size, image_grid_pinpoints, image_seq_length, img_token_compression_config,
   multimodal_projector_bias, num_reward_heads, process_image_mode, "vision_feature_*"]
model:
  tied_embeddings: tie_word_embeddings or nil
