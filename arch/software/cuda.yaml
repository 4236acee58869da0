# The stream gap is as measured by RRZE-HPC/gpu-benches. The dispatch time and the reserved memory
# are assumed.
description: The launch costs of a GPU runtime, on which other profiles build
extends: fleet
software:
  launch:
    graph_gap: 0.392 us  # fitted
    stream_gap: 1.5 us
    dispatch: 8 us
    capture: none
  kernels:
    dequantise_ops: 2.76  # fitted
  fusion:
    elementwise: false
  reserved: 1.5 GiB
  zero_bubble: false
