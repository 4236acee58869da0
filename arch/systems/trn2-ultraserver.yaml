# The network is the chip's usual one, so more chips add servers.
description: "64 Trainium2s: a ring of four 4 x 4 tori"
chip: trainium2
chips: 64
