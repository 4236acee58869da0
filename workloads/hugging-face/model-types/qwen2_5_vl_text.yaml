# The language model of Qwen2.5-VL.
like: [qwen2_vl_text]
