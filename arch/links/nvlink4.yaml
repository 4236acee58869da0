# The rate is from stas00/ml-engineering.
description: NVLink 4 (Hopper), 25 GB/s a link
bandwidth: 25 GB/s
latency: 0.806 us  # fitted
setup: 3.19 us  # fitted
chunk_overhead: 1.71 us  # fitted
efficiency: 0.832  # fitted
pair_loss: 0.135  # fitted
reduction_efficiency: 0.674  # fitted
