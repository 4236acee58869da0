# The network is the chip's usual one, so more chips add nodes.
description: Eight H200s on NVSwitch, with an InfiniBand port each
chip: h200-sxm
chips: 8
