# StarCoder and SantaCoder, which are GPT-2 with one key and value head.
like: [gpt2]
reads: {multi_query: true}
ignores:
  [num_key_value_heads, "*attention_softmax_in_fp32", inference_runner, max_batch_size,
   max_sequence_length, pad_key_length, pre_allocate_kv_cache, validate_runner_input]
model:
  kv_heads: "multi_query and 1 or nil"
