description: Decoding for one user runs two to three orders of magnitude below the peak rate
machine: h100-sxm
workload: llama-3.1-8b
set: {job.output_len: 32, software: ideal}
sweep: {job.batch: 1..1024:x2}
cases:
  - {name: short-cache, set: {job.input_len: 32}}
  - {name: long-cache, set: {job.input_len: 2048}}
maximize: tokens_per_s_per_user
show: [decode_mfu, compute_bound_share, tpot_s]
published:
  - {name: one, label: One stream's share of the peak (0.1% to 1%), case: long-cache, metric: decode_mfu}
note: >-
  The claim holds. Each decode step reads all the weights, so the matrix products are limited by
  memory until the batch reaches a few hundred. With a short KV cache, decode becomes compute-bound
  at that batch. With a long KV cache it never does, because each sequence reads its own cache, and
  the memory is full before the batch is large enough. The software is ideal, to show the chip
  alone. `ridgesim report` of any such run draws prefill and decode on one roofline.
