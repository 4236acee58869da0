# Gemma 3n with its towers.
like: [wrapper]
reads:
  {vision_config: {}, audio_config: {}, tie_word_embeddings: true,
   vision_soft_tokens_per_image: 256, audio_soft_tokens_per_image: 188}
parts:
  {text_config: gemma3n_text, vision_config: gemma3n-vision-tower,
   audio_config: gemma3n-audio-tower}
