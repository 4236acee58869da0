# GLM-5, which is DeepSeek-V3.2's design with indexers that layers may share.
like: [deepseek_v32, shared-indexers]
reads:
  {vocab_size: 154880, hidden_size: 6144, intermediate_size: 12288, num_hidden_layers: 78,
   num_attention_heads: 64, max_position_embeddings: 202752, q_lora_rank: 2048,
   qk_nope_head_dim: 192, v_head_dim: 256, index_n_heads: 32}
