# Qwen2.5-VL, whose tower attends within windows in most layers.
like: [qwen2_vl]
parts: {text_config: qwen2_5_vl_text, vision_config: qwen2-5-vl-tower}
