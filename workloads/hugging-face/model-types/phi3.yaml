# Phi-3 and Phi-4.
like: [decoder]
reads:
  {vocab_size: 32064, hidden_size: 3072, intermediate_size: 8192, num_hidden_layers: 32,
   num_attention_heads: 32, max_position_embeddings: 4096}
ignores: [full_attn_mod, interpolate_factor, lm_head_bias]
