# The rate is from stas00/ml-engineering. What is not marked as fitted is assumed.
description: AWS's Elastic Fabric Adapter, 100 Gb/s
bandwidth: 100 Gb/s
latency: 25 us  # fitted
setup: 69 us  # fitted
chunk_overhead: 32.5 us  # fitted
efficiency: 0.838  # fitted
pair_loss: 0
reduction_efficiency: 0
