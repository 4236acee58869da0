description: A tensor unit does ten times the arithmetic of a vector unit for each operand that it reads
machine: h100-sxm
workload: llama-3.1-8b
set: {job.input_len: 8192, job.output_len: 1}
cases:
  - {name: tensor-units}
  - {name: vector-lanes, set: {chip.cores.tensor_units.count: 0}}
show: [tokens_per_s, ttft_s, operand_reuse, peak_flops, joules_per_token, area_mm2]
published:
  - {name: tensor, label: FLOPs an operand in one m16n8k16, case: tensor-units, metric: operand_reuse, value: 10.7, source: "4,096 FLOPs on 384 operands"}
  - {name: vector, label: The same in a 32-lane multiply-add, case: vector-lanes, metric: operand_reuse, value: 1, source: 64 FLOPs on 64 operands}
  - {name: time, label: "Time of a prefill without them, over with", case: vector-lanes, over: tensor-units, metric: ttft_s}
  - {name: energy, label: The same for its energy, case: vector-lanes, over: tensor-units, metric: joules_per_token}
  - {name: area, label: The same for the die, case: vector-lanes, over: tensor-units, metric: area_mm2}
note: >-
  The first two figures follow from the shapes of the instructions. The three ratios show what that
  reuse of operands is worth. They compare the chip with its tensor units removed, so that it must
  use its vector lanes, with the normal chip, on one prompt of 8,192 tokens.
