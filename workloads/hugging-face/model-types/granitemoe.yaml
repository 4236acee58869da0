# Granite with experts as wide as intermediate_size.
like: [granite, routed-experts]
reads: {n_routed_experts: 8, num_experts_per_tok: 2}
modules:
  experts_up: [block_sparse_moe.input_linear]
  experts_down: [block_sparse_moe.output_linear]
  router: [block_sparse_moe.router.layer]
