# Gemma 3 with its vision tower.
like: [wrapper]
reads: {vision_config: {}, tie_word_embeddings: true, mm_tokens_per_image: 256}
parts: {text_config: gemma3_text, vision_config: gemma3-tower}
