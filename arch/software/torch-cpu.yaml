# On a CPU the host is the device, so an operator's dispatch is part of its own time and nothing is
# queued ahead. No timings stand behind this.
description: Eager PyTorch on a CPU
extends: ideal
software:
  launch: {capture: none}
  fusion:
    residual: false
    activation: false
    rope: false
    norm: false
    projections: false
    elementwise: false
    loss: false
    cast: false
    accumulation: false
    routing: false
    scale: false
    regroup: false
    layout: false
    narrow_exchange: false
  overlap: {tensor: false, expert: false, pipeline: false}
