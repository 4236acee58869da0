# The language model of Gemma 3n, with AltUp's streams and LAuReL's low-rank residual.
like: [gemma3_text, gemma-sharing]
reads:
  {vocab_size: 262400, hidden_size: 2048, intermediate_size: 16384, num_hidden_layers: 35,
   num_attention_heads: 8, num_key_value_heads: 2, max_position_embeddings: 32768,
   sliding_window: 512, sliding_window_pattern: 5, num_kv_shared_layers: 15, altup_num_inputs: 4,
   laurel_rank: 64}
ignores:
  [altup_active_idx, altup_coef_clip, altup_correct_scale, altup_lr_multiplier,
   activation_sparsity_pattern]
model:
  ffn: "is_list(intermediate_size) and need(intermediate_size, 0) or intermediate_size"
  streams.count: altup_num_inputs
  streams.mixing: "'layer'"
  residual_rank: laurel_rank
layers:
  by_layer.ffn:
    "is_list(intermediate_size) and need(intermediate_size, layer) ~= model.ffn and
     intermediate_size[layer] or nil"
