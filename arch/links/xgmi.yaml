# The rate is from stas00/ml-engineering. What is not marked as fitted is assumed.
description: AMD's Infinity Fabric, 64 GB/s a link
bandwidth: 64 GB/s
latency: 0.46 us  # fitted
setup: 5.86 us  # fitted
chunk_overhead: 0.0431 us  # fitted
efficiency: 0.711  # fitted
pair_loss: 0
reduction_efficiency: 0
