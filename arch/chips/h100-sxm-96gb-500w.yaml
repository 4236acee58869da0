# Its peak is unpublished, and is assumed to be the H100's. The stack count is assumed.
description: Meta's H100 variant, with 96 GB of HBM2e and a 500 W limit
extends: hopper
chip:
  evidence: "inherited: no timings of its own; the constants are those of h100-sxm"
  memory: {kind: hbm2e, stacks: 6, stack: {capacity: 16 GiB, width: 1024 bit, pin_rate: 3.125 Gb/s}}
  power: {limit: 500 W}
  datasheet:
    bandwidth: 2400 GB/s
    source: "pytorch/torchtitan"
