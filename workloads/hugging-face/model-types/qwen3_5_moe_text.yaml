# The language model of Qwen3.5 and Qwen3.6 with experts, which every layer has.
like: [qwen3_5_text, routed-experts]
reads:
  {hidden_size: 2048, intermediate_size: null, num_hidden_layers: 40, num_attention_heads: 16,
   num_key_value_heads: 2, n_routed_experts: 256, num_experts_per_tok: 8,
   moe_intermediate_size: 512, shared_expert_intermediate_size: 512}
