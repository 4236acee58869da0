# The rate is from stas00/ml-engineering. What is not marked as fitted is assumed.
description: RDMA over Ethernet, 400 Gb/s
bandwidth: 400 Gb/s
latency: 5 us  # fitted
setup: 8 us
chunk_overhead: 1 us  # fitted
efficiency: 0.85  # fitted
pair_loss: 0
reduction_efficiency: 0
