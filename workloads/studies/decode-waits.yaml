description: One stream of decode runs two to three orders of magnitude below the peak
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
  The claim holds. Each token reads all the weights, so their products reach the ridge only at a
  batch of a few hundred. With a short cache, decode turns compute-bound there. With a long one it
  never does: each sequence reads its own cache, and the memory is full first. The software is
  ideal, to show the chip alone. `ridgesim report` of any such run draws prefill and decode on one
  roofline.
