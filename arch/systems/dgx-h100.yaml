# The network is the chip's usual one, so more chips add nodes.
description: Eight H100s on NVSwitch, with an InfiniBand port each
chip: h100-sxm
chips: 8
