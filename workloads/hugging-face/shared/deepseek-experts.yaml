# Experts as DeepSeek lays them out, with shared experts and a few dense layers first.
like: [routed-experts, prediction-layers]
reads:
  {moe_intermediate_size: 2048, n_shared_experts: 1, first_k_dense_replace: 0, moe_layer_freq: 1}
