# The rate is from stas00/ml-engineering.
description: NVLink 3 (A100), 25 GB/s a link
bandwidth: 25 GB/s
latency: 1 us  # fitted
setup: 6 us  # fitted
chunk_overhead: 0.3 us  # fitted
efficiency: 0.8  # fitted
pair_loss: 0.15  # fitted
reduction_efficiency: 0
