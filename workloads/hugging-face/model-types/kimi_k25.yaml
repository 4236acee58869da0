# Kimi K2.5 and later, with their vision tower.
like: [wrapper]
reads: {vision_config: {}, tie_word_embeddings: true, projection_hidden_size: 1152}
parts: {text_config: deepseek_v3, vision_config: kimi-tower}
ignores: [use_unified_vision_chunk, video_placeholder]
