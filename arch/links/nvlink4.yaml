# The rate is from stas00/ml-engineering.
description: NVLink 4 (Hopper), 25 GB/s a link
bandwidth: 25 GB/s
latency: 0.8 us  # fitted
setup: 3 us  # fitted
chunk_overhead: 0.3 us  # fitted
efficiency: 0.82  # fitted
pair_loss: 0.15  # fitted
reduction_efficiency: 0.69  # fitted
