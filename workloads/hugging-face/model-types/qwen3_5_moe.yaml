# Qwen3.5 and Qwen3.6 with experts, and their vision tower.
like: [qwen3_5]
parts: {text_config: qwen3_5_moe_text}
