description: The best chip for today's open models within one reticle and 1,000 W
machine: dgx-b200
set:
  chip.silicon.dies: 1
  chip.die_link.bandwidth: 0 GB/s
  job: {kind: infer, dtype: fp8, batch: 64, input_len: 4096, output_len: 512}
mix:
  - {name: DeepSeek-V3-2, workload: deepseek-v3.2}
  - {name: Kimi-K2, workload: kimi-k2}
  - {name: GLM-5, workload: glm-5}
  - {name: Qwen3-235B, workload: qwen3-235b-a22b}
  - {name: gpt-oss-120B, workload: gpt-oss-120b}
  - {name: Llama-3-3-70B, workload: llama-3.3-70b}
sweep:
  chip.cores.count: 32..160
  chip.cores.tensor_units.count: [2, 4, 8]
  chip.clock: 1.2..2.8 GHz
  chip.cores.sram.capacity: 96..512 KiB
  chip.cores.vector_units.lanes: [64, 128, 256]
  chip.cores.vector_units.special_lanes: [16, 32, 64]
  chip.cores.port: 32..256 B/cycle
  chip.caches.l2.capacity: 16..128 MiB
  chip.caches.l2.bandwidth: 4096..16384 B/cycle
  chip.memory.kind: [hbm3e, hbm4]
  chip.memory.stacks: 3..8
  chip.power.limit: 600..1000 W
  network.nvlink.link.count: 6..36:2
require: [area_mm2<=858, power_limit_w<=1000W]
maximize: tokens_per_s
evaluations: 1500
