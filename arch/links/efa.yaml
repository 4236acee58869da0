# The rate is from stas00/ml-engineering. What is not marked as fitted is assumed.
description: AWS's Elastic Fabric Adapter, 100 Gb/s
count: 1
bandwidth: 100 Gb/s
latency: 23.8 us  # fitted
setup: 54.2 us  # fitted
chunk_overhead: 9.98 us  # fitted
efficiency: 0.86  # fitted
pair_loss: 0
reduction_efficiency: 0
