# The network is the chip's usual one, so more chips add nodes.
description: Eight A100s on NVSwitch, with an InfiniBand port each
chip: a100-sxm-80gb
chips: 8
