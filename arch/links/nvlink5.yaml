# The rate is from stas00/ml-engineering.
description: NVLink 5 (Blackwell), 50 GB/s a link
bandwidth: 50 GB/s
latency: 1.2 us  # fitted
setup: 6 us  # fitted
chunk_overhead: 0.3 us  # fitted
efficiency: 0.78  # fitted
pair_loss: 0.2  # fitted
reduction_efficiency: 0.6  # fitted
