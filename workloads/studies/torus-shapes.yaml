description: Optical switches let a TPU v4 slice take the shape that suits its job
machine: tpu-v4-superpod
workload: llama-3.1-70b
set: {chips: 512, job: {kind: train, batch: 256, seq_len: 4096}}
sweep: {network.ici.shape: [4x4x32, 4x8x16, 8x8x8, 16x8x4, 32x4x4, 2x16x16, 1x16x32]}
show: [mfu, time_s]
note: >-
  A slice is the part of the torus that a job uses. Its shape decides how long the rings of each
  group of ranks are, and how many axes the group can use. Here the best slices give tensor
  parallelism a short closed ring, and leave two axes to the data-parallel traffic. A slice that is
  not made of whole 4 x 4 x 4 cubes loses the wraparound links that close its rings. No figure is
  published for this job.
