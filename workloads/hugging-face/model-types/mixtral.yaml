# Mixtral, whose experts are as wide as intermediate_size.
like: [mistral, routed-experts]
reads: {sliding_window: null, n_routed_experts: 8, num_experts_per_tok: 2}
