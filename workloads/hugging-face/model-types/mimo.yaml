# MiMo-7B, which is Qwen2 with a prediction layer.
like: [qwen2, prediction-layers]
