# The algorithms and protocols are those of NVIDIA/nccl. The stream gap is as measured by RRZE-
# HPC/gpu-benches. A collective is assumed to hold 16 of 132 cores, and the dispatch time and
# reserved memory are assumed.
description: CUDA's launch costs and NVIDIA's collective library, on which other profiles build
software:
  launch:
    graph_gap: 0.468 us  # fitted
    stream_gap: 1.5 us
    dispatch: 8 us
    capture: none
  kernels:
    dequantise_ops: 2.37  # fitted
  overlap:
    core_share: 0.12
  collectives:
    ll:
      payload: 0.35  # fitted
    ll128:
      payload: 0.8  # fitted
      hop_factor: 1.6  # fitted
      start: 5 us  # fitted
    simple:
      hop_factor: 3  # fitted
      start: 8 us  # fitted
    hierarchical: false
    deduplicate: false
    tree_efficiency: 0.85  # fitted
    exchange_efficiency: 0.95  # fitted
    in_switch_start: 25 us  # fitted
    exchange_start: 5 us  # fitted
  reserved: 2.5 GiB
  zero_bubble: false
