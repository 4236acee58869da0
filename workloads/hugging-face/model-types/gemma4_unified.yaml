# The Gemma 4 that projects pixels and samples straight into the prompt.
like: [gemma4]
parts:
  {text_config: gemma4_unified_text, vision_config: gemma4-pixels, audio_config: gemma4-samples}
