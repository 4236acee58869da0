# Keys that change neither the shape nor the work, in any family or part.
ignores:
  # The reader handles these itself.
  [model_type, architectures, quantization_config, quantization, compression_config, expert_dtype,
   # These are transformers' bookkeeping, and that of tools which save checkpoints.
   "_*", auto_map, custom_pipelines, transformers_version, "transformers.js_config", dtype,
   torch_dtype, torchscript, use_bfloat16, tf_legacy_loss, return_dict, output_attentions,
   output_hidden_states, output_past, output_router_logits, chunk_size_feed_forward, pruned_heads,
   tie_encoder_decoder, is_encoder_decoder, is_decoder, is_composition, add_cross_attention,
   cross_attention_hidden_size, finetuning_task, problem_type, id2label, label2id, num_labels,
   task_specific_params, tokenizer_class, tokenizer_name, processor_class, prefix, name_or_path,
   attn_implementation, use_flash_attn, use_flash_attention, "unsloth_*", for_llm_compressor,
   ignore_keys_at_rope_validation, base_config_key, "base_model_*_plan",
   keys_to_ignore_at_inference,
   # These name tokens.
   "*_token_id", "*_token_ids", "*_token_index", ignore_index,
   # These steer generation.
   use_cache, cache_implementation, max_length, min_length, do_sample, early_stopping, num_beams,
   num_beam_groups, diversity_penalty, temperature, top_k, top_p, typical_p, repetition_penalty,
   length_penalty, "*no_repeat_ngram_size", bad_words_ids, num_return_sequences, output_scores,
   return_dict_in_generate, remove_invalid_values, exponential_decay_length_penalty,
   "*suppress_tokens", forced_decoder_ids, num_logits_to_keep,
   # These steer training.
   "*dropout*", "*_pdrop", "*layerdrop", "initializer_*", init_std, gradient_checkpointing,
   gradient_clipping, pretraining_tp, ep_size,
   # These choose constants and pointwise functions.
   "*_eps", "*_epsilon", "*hidden_act", hidden_activation, activation, activation_function,
   "*_softcapping", "swiglu_*", query_pre_attn_scalar, clip_qkv, logit_scale,
   # These choose the angles of rotary positions.
   "rope_*", "*_rope_theta", "*rope_interleave", "rotary*", "partial_rotary_factor*", use_mrope,
   original_max_position_embeddings]
