# The algorithms and protocols are those of NVIDIA/nccl. A collective is assumed to hold 16 of 132
# cores.
description: NVIDIA's collective library, on which other profiles build
extends: cuda
software:
  overlap:
    core_share: 0.12
  collectives:
    ll:
      payload: 0.573  # fitted
    ll128:
      payload: 0.563  # fitted
      hop_factor: 1.16  # fitted
      start: 0 us  # fitted
    simple:
      hop_factor: 2.45  # fitted
      start: 3.33 us  # fitted
    hierarchical: false
    deduplicate: false
    tree_efficiency: 0.763  # fitted
    exchange_efficiency: 0.863  # fitted
    in_switch_start: 39.3 us  # fitted
    exchange_start: 4.62 us  # fitted
