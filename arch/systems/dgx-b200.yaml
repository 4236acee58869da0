# The network is the chip's usual one, so more chips add nodes.
description: Eight B200s on NVSwitch, with an InfiniBand port each
chip: b200
chips: 8
