description: At the same peak rate, small systolic arrays take more power and large ones are hard to keep full
machine: tpu-v6e
workload: llama-3.1-8b
set: {software: ideal, job.output_len: 1}
sweep: {job.input_len: [128, 512, 8192]}
cases:
  - {name: 32x32, set: {chip.cores: {tensor_units: {count: 256, rows: 32, cols: 32}, sram.bandwidth: 98304 B/cycle}}}
  - {name: 64x64, set: {chip.cores: {tensor_units: {count: 64, rows: 64, cols: 64}, sram.bandwidth: 49152 B/cycle}}}
  - {name: 128x128, set: {chip.cores: {tensor_units: {count: 16, rows: 128, cols: 128}, sram.bandwidth: 24576 B/cycle}}}
  - {name: 256x256, set: {chip.cores: {tensor_units: {count: 4, rows: 256, cols: 256}, sram.bandwidth: 12288 B/cycle}}}
  - {name: 512x512, set: {chip.cores: {tensor_units: {count: 1, rows: 512, cols: 512}, sram.bandwidth: 6144 B/cycle}}}
show: [ttft_s, mfu, area_mm2, chip_cost_usd, chip_power_w, energy_j]
note: >-
  Every design is a TPU v6e whose 262,144 multiply-add cells are grouped differently, from 256
  arrays of 32 x 32 to one array of 512 x 512. The SRAM's bandwidth grows with the total length of
  the arrays' edges, so that each design can be fed. The job is the prefill of one prompt by Llama
  3.1 8B in bf16, with ideal software. A small array reuses each operand less, so it reads more from
  the SRAM, which costs power and some area. A large array takes longer to load and to drain, and
  attention heads that are 128 wide leave part of it empty. The middle sizes are close in energy,
  and the largest is clearly the slowest. On the shortest prompt, the chip mostly waits for the
  weights to come from memory, as it does in decode. All the arrays share one scratchpad and one
  instruction stream, so the cost of controlling many small arrays is understated. Only the 256 x
  256 design can be checked against measured timings.
