# How a Hugging Face config.json becomes a model.

# Each model key, and the config keys that can give it. The first that is present wins.
keys:
  layers: [num_hidden_layers, n_layer, n_layers, num_layers]
  hidden: [hidden_size, n_embd, n_embed, d_model]
  heads: [num_attention_heads, n_head, n_heads, num_heads]
  kv_heads: [num_key_value_heads, num_kv_heads, attn_config.kv_n_heads]
  head_dim: [head_dim, attention_head_dim, d_kv]
  ffn: [intermediate_size, ffn_dim, ffn_hidden_size, n_inner, d_ff]
  vocab: [vocab_size]
  tied_embeddings: [tie_word_embeddings]
  context: [max_position_embeddings, n_positions, max_seq_len]
  window: [sliding_window, attention_chunk_size]
  parallel_block: [parallel_attn, use_parallel_residual]
  qk_norm: [use_qk_norm]
  experts: [num_local_experts, n_routed_experts, num_experts]
  top_k: [num_experts_per_tok, experts_per_token]
  expert_ffn: [moe_intermediate_size]
  shared_experts: [n_shared_experts]
  shared_ffn: [shared_expert_intermediate_size, moe_shared_expert_intermediate_size]
  dense_layers: [first_k_dense_replace]
  latent.q_rank: [q_lora_rank]
  latent.kv_rank: [kv_lora_rank]
  latent.nope_dim: [qk_nope_head_dim]
  latent.rope_dim: [qk_rope_head_dim]
  latent.v_dim: [v_head_dim]
  recurrent.heads: [linear_num_value_heads, mamba_num_heads]
  recurrent.head_dim: [linear_value_head_dim, mamba_head_dim]
  recurrent.state: [linear_key_head_dim, ssm_state_size]
  recurrent.groups: [linear_num_key_heads, n_groups]
  recurrent.conv: [linear_conv_kernel_dim, conv_kernel]

# Labels in layer_types, no_rope_layers (1 and 0) and hybrid_override_pattern (letters).
mixers:
  {full_attention: attention, sliding_attention: window, chunked_attention: window,
   linear_attention: recurrent, "1": window, "0": attention,
   M: recurrent, "*": attention, "-": none, E: none}
feed_forwards: {M: none, "*": none, "-": dense, E: experts}

# A quantization_config's method, or its weights' type and width.
quantisation:
  {fp8: fp8, fbgemm_fp8: fp8, float8: fp8, mxfp4: fp4, nvfp4: fp4, float4: fp4, int4: int4, int8: int8}

# By model_type. `model` is what the family's code fixes, `defaults` is what its config class
# assumes for an absent key, and `keys` replaces rows of the table above. A model is otherwise a
# decoder with SwiGLU, RMSNorm, rotary positions, no biases and an untied head.
families:
  llama: {model: {mlp: swiglu}}
  mistral: {like: llama, defaults: {num_key_value_heads: 8, sliding_window: 4096}}
  ministral: {like: mistral}
  mixtral: {like: llama, defaults: {num_key_value_heads: 8, num_local_experts: 8, num_experts_per_tok: 2}}
  phi3: {like: llama}
  granite: {like: llama}
  qwen2: {like: llama, defaults: {use_sliding_window: false, max_window_layers: 28}}
  qwen2_moe: {like: qwen2}
  qwen3: {like: qwen2, model: {qk_norm: true}, defaults: {head_dim: 128}}
  qwen3_moe: {like: qwen2, model: {qk_norm: true}}
  qwen3_next:
    like: qwen3_moe
    model: {attention_gate: true, recurrent.gates: 2}
    defaults: {full_attention_interval: 4, head_dim: 256}
  glm4_moe: {like: llama}
  deepseek_v2: {like: llama}
  deepseek_v3: {like: llama}
  kimi_k2: {like: deepseek_v3}
  gpt_oss: {like: llama, model: {bias: true}, defaults: {head_dim: 64, sliding_window_pattern: 2}}
  llama4_text:
    like: llama
    model: {shared_experts: 1}
    keys: {ffn: [intermediate_size_mlp], expert_ffn: [intermediate_size]}
    defaults: {attention_chunk_size: 8192, sliding_window_pattern: 4}
  gemma: {like: llama, defaults: {tie_word_embeddings: true, head_dim: 256, vocab_size: 256000}}
  gemma2: {like: gemma, model: {post_norms: true}, defaults: {sliding_window: 4096, sliding_window_pattern: 2}}
  gemma3_text:
    like: gemma2
    model: {qk_norm: true}
    defaults: {vocab_size: 262208, sliding_window_pattern: 6, num_attention_heads: 8, num_key_value_heads: 4}
  nemotron: {model: {mlp: gelu, norm: layernorm}}
  nemotron_h: {model: {mlp: gelu, rope: false}}

  gpt2:
    model: {mlp: gelu, norm: layernorm, bias: true, rope: false}
    keys: {positions: [n_positions, max_position_embeddings]}
    defaults: {tie_word_embeddings: true}
  gpt_bigcode: {like: gpt2, defaults: {multi_query: true}}
  opt: {like: gpt2}
  bloom:
    model: {mlp: gelu, norm: layernorm, bias: true, rope: false}
    defaults: {tie_word_embeddings: true}
  mpt: {like: bloom, model: {bias: false}, defaults: {expansion_ratio: 4}}
  gpt_neox: {model: {mlp: gelu, norm: layernorm, bias: true}, defaults: {use_parallel_residual: true}}
  gptj: {like: gpt_neox}
  phi: {like: gpt_neox}
  falcon:
    model: {mlp: gelu, norm: layernorm}
    keys: {bias: [bias]}
    defaults: {tie_word_embeddings: true, multi_query: true, parallel_attn: true}

  bert: {like: gpt2, model: {architecture: encoder, head_transform: true}}
  roberta: {like: bert}
  xlm-roberta: {like: bert}
  vit:
    model: {architecture: encoder, mlp: gelu, norm: layernorm, bias: true, rope: false}
    defaults: {image_size: 224, patch_size: 16, num_channels: 3}
  t5:
    model: {architecture: encoder-decoder, mlp: gelu, rope: false}
    keys: {layers: [num_decoder_layers, num_layers], encoder_layers: [num_layers], context: []}
    defaults: {tie_word_embeddings: true}
  mt5: {like: t5, defaults: {tie_word_embeddings: false, feed_forward_proj: gated-gelu}}
