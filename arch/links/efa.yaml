# The rate is from stas00/ml-engineering. What is not marked as fitted is assumed.
description: AWS's Elastic Fabric Adapter, 100 Gb/s
bandwidth: 100 Gb/s
latency: 12 us  # fitted
setup: 20 us  # fitted
chunk_overhead: 4 us  # fitted
efficiency: 0.85  # fitted
pair_loss: 0
reduction_efficiency: 0
