# DeepSeek-V3.2, which is V3 with sparse attention.
like: [deepseek_v3, indexer]
reads: {max_position_embeddings: 163840, mlp_layer_types: null, num_nextn_predict_layers: null}
model:
  # The maker's code keeps index keys in fp8, with a scale for every 128 values.
  index.key_dtype: "'fp8'"
