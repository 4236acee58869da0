# The dense Qwen3.5 and Qwen3.6, with their vision tower.
like: [wrapper]
reads: {vision_config: {}, language_model_only: false}
parts: {text_config: qwen3_5_text, vision_config: qwen3-5-tower}
