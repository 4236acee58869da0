# The algorithms and protocols are those of NVIDIA/nccl. A collective is assumed to hold 16 of 132
# cores.
description: NVIDIA's collective library, on which other profiles build
extends: cuda
software:
  overlap:
    core_share: 0.12
  collectives:
    ll:
      payload: 0.511  # fitted
    ll128:
      payload: 0.92
      hop_factor: 2.75  # fitted
      start: 2.54 us  # fitted
    simple:
      hop_factor: 7.79  # fitted
      start: 9.95 us  # fitted
    hierarchical: false
    deduplicate: false
    tree_efficiency: 0.68  # fitted
    exchange_efficiency: 0.801  # fitted
    in_switch_start: 40.7 us  # fitted
    exchange_start: 4.79 us  # fitted
