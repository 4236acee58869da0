# The dense Qwen3-VL.
like: [wrapper]
reads: {vision_config: {}}
parts: {text_config: qwen3_vl_text, vision_config: qwen3-vl-tower}
