# Llama 4 with its vision tower.
like: [wrapper]
reads: {vision_config: {}}
parts: {text_config: llama4_text, vision_config: llama4-tower}
