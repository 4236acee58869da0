# Qwen3-VL with experts.
like: [qwen3_vl]
parts: {text_config: qwen3_vl_moe_text}
