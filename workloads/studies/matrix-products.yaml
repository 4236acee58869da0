description: Matrix products are over 99% of a transformer's FLOPs
machine: h100-sxm
workload: llama-3.1-8b
cases:
  - {name: training, machine: dgx-h100, set: {job.kind: train, job.seq_len: 8192, job.batch: 64}}
  - {name: prefill, set: {job.input_len: 2048, job.output_len: 1}}
  - {name: decode, set: {job.input_len: 16, job.output_len: 1024}}
show: [product_time_share, product_flop_share]
published:
  - {name: flops, label: Products' share of the FLOPs in training (over), case: training, metric: product_flop_share, value: 99%, source: a count of Llama 3's layer}
  - {name: training, label: Their share of the kernels' time in training, case: training, metric: product_time_share}
  - {name: prefill, label: The same in prefill, case: prefill, metric: product_time_share}
  - {name: decode, label: The same in decode, case: decode, metric: product_time_share}
note: >-
  The claim holds for FLOPs, but products take a smaller share of the time. Norms, activations and
  casts do almost no arithmetic, but each moves a whole tensor or pays for a launch. The simulated
  share of the FLOPs is a little below a textbook count, because its total includes every vector
  instruction, even those of softmax and the optimizer.
