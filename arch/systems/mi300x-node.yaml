# The network is the chip's usual one, so more chips add nodes.
description: Eight MI300Xs in a full mesh
chip: mi300x
chips: 8
