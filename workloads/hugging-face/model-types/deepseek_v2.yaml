# DeepSeek-V2. Its config class has no default for the experts that a token uses.
like: [decoder, deepseek-experts, latent-attention]
reads:
  {vocab_size: 102400, hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32,
   num_attention_heads: 32, max_position_embeddings: 2048, n_routed_experts: 64,
   n_shared_experts: 2, moe_intermediate_size: 1407}
model:
  top_k: "routed and (num_experts_per_tok or min(6, n_routed_experts)) or nil"
notes:
  "the config does not say how many experts a token uses, so DeepSeek-V2's 6 are taken": "routed and not num_experts_per_tok"
