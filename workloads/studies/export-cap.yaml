description: What a chip under the export cap of 4,800 on total processing performance can still do
machine: dgx-h100
workload: llama-3.1-70b
set: {job: {dtype: fp8, batch: 32, input_len: 256, output_len: 1024}, plan.tp: 8, chip.power.limit: 500 W}
sweep:
  chip.cores.count: [16, 24, 32, 40, 66, 132]
  chip.memory.stacks: 3..6
require: [tpp<4800]
show: [tokens_per_s, tpp, performance_density]
note: >-
  To come under the cap on arithmetic, an H100 must lose two thirds of its cores. It loses far less
  of its decode rate, which depends on memory and on fixed costs. But the resulting die is so small
  that it reaches or breaks the 2023 rule's limit of 5.92 on performance density, unless it is
  padded with extra area. Every design has a power limit of 500 W, at which the smallest die can
  still be cooled, and at most six memory stacks, which is all that one die's edge has room for. No
  figure is published for this design.
