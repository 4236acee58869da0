# Granite, which is Llama with constant multipliers.
like: [llama]
ignores: ["*_multiplier", logits_scaling]
