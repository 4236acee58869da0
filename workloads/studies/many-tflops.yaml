description: One H100 has peak rates from 67 to 3,958 TFLOP/s
machine: h100-sxm
workload: llama-3.2-1b
cases:
  - {name: fp32, set: {job.dtype: fp32}}
  - {name: tf32, set: {job.dtype: tf32}}
  - {name: bf16, set: {job.dtype: bf16}}
  - {name: fp8, set: {job.dtype: fp8}}
  - {name: int8, set: {job.dtype: int8}}
show: [marketed_flops, peak_flops]
published:
  - {name: least, label: fp32 on the vector units, case: fp32, metric: peak_flops, value: 67 TFLOP/s, source: NVIDIA's datasheet}
  - {name: tf32, label: Sparse tf32, case: tf32, metric: marketed_flops, value: 989 TFLOP/s, source: NVIDIA's datasheet}
  - {name: bf16, label: Dense bf16, case: bf16, metric: peak_flops, value: 989 TFLOP/s, source: NVIDIA's datasheet}
  - {name: most, label: Sparse fp8, case: fp8, metric: marketed_flops, value: 3958 TFLOP/s, source: NVIDIA's datasheet}
  - {name: spread, label: The largest over the smallest, case: fp8, over: fp32, metric: marketed_flops, value: 59, source: NVIDIA's datasheet}
note: >-
  ridgesim computes each peak as cores x units x multiply-adds x clock, and reads none from the
  datasheet. The two agree because the chip's description uses the clocks at which NVIDIA quotes its
  peaks.
