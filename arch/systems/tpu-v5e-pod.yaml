# Fewer chips make a slice of the torus, and more add pods on the data-centre network.
description: 256 TPU v5es in a 16 x 16 torus
chip: tpu-v5e
chips: 256
