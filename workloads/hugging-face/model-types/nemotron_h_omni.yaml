# Nemotron 3 Omni's language model. Its RADIO and Parakeet towers are not described.
like: [wrapper]
aliases: {llm_config: text_config}
parts: {text_config: nemotron_h}
ignores:
  [vision_config, audio_config, sound_config, force_image_size, downsample_ratio,
   projector_hidden_size, vision_hidden_size, vit_hidden_size, "video_*"]
notes:
  "the vision and audio towers are left out": true
