description: An H100 is sold at 1,979 TFLOP/s and trains Llama 3.1 405B at 400
machine: llama3-cluster
workload: llama-3.1-405b-pretrain
cases:
  - {name: 8k-chips, set: {chips: 8192}}
  - {name: 16k-chips}
  - {name: long-context, set: {job.seq_len: 131072, job.batch: 128, plan.cp: 16}}
show: [flops_per_chip_palm, flops_per_chip, mfu_palm, time_s]
published:
  - {name: marketed, label: "Marketed peak, with sparsity", case: 16k-chips, metric: marketed_flops, value: 1979 TFLOP/s, source: NVIDIA's datasheet}
  - {name: dense, label: Dense peak, case: 16k-chips, metric: peak_flops, value: 989 TFLOP/s, source: NVIDIA's datasheet}
  - {name: small, label: "Achieved on 8,192 chips", case: 8k-chips, metric: flops_per_chip_palm, value: 430 TFLOP/s, source: "arXiv 2407.21783, table 4"}
  - {name: large, label: "Achieved on 16,384 chips", case: 16k-chips, metric: flops_per_chip_palm, value: 400 TFLOP/s, source: "arXiv 2407.21783, table 4"}
  - {name: mfu, label: The same as MFU, case: 16k-chips, metric: mfu_palm, value: 41%, source: "arXiv 2407.21783, table 4"}
  - {name: long, label: "Achieved at 131,072 tokens", case: long-context, metric: flops_per_chip_palm, value: 380 TFLOP/s, source: "arXiv 2407.21783, table 4"}
note: >-
  The simulated runs are faster than the real ones. The simulation charges nothing for ailing chips
  or for congestion, and it uses the `megatron` software profile in place of Meta's own software
  stack. Because Meta's plan did fit in memory on 8,192 chips, `llama3-cluster` is assumed not to
  save its gated activations. The paper does not say how it counts FLOPs, so the PaLM paper's
  formula is assumed, which counts attention as if it had no causal mask. Under that count the
  simulated rate at 131,072 tokens is far off, because attention is then most of the work and the
  simulator skips its masked half. The simulated rate under a causal count is much nearer, so the
  published figure may be a causal count. `ridgesim run llama3-cluster llama-3.1-405b-pretrain`
  prints the whole ladder from the marketed rate to the achieved one.
