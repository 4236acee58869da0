# The rate is from stas00/ml-engineering.
description: NVLink 5 (Blackwell), 50 GB/s a link
bandwidth: 50 GB/s
latency: 1.3 us  # fitted
setup: 6.33 us  # fitted
chunk_overhead: 1.24 us  # fitted
efficiency: 0.783  # fitted
pair_loss: 0.322  # fitted
reduction_efficiency: 0.518  # fitted
