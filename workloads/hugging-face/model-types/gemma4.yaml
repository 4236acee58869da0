# Gemma 4, with whichever towers its config describes.
like: [wrapper]
reads:
  {vision_config: null, audio_config: null, tie_word_embeddings: true,
   vision_soft_tokens_per_image: null}
parts:
  {text_config: gemma4_text, vision_config: gemma4-vision-tower, audio_config: gemma4-audio-tower}
