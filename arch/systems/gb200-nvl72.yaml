# The network is the chip's usual one, so more chips add racks.
description: A rack of 72 Blackwell GPUs on one NVLink switch tier
chip: gb200
chips: 72
facility.rack_chips: 72
