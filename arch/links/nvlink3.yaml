# The rate is from stas00/ml-engineering.
description: NVLink 3 (A100), 25 GB/s a link
bandwidth: 25 GB/s
latency: 0.96 us  # fitted
setup: 6.68 us  # fitted
chunk_overhead: 11.9 us  # fitted
efficiency: 0.847  # fitted
pair_loss: 0.177  # fitted
reduction_efficiency: 0
