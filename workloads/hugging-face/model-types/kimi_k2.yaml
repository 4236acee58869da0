# Kimi K2, which runs DeepSeek-V3's code and has no prediction layer.
like: [deepseek_v3]
reads: {num_nextn_predict_layers: 0}
