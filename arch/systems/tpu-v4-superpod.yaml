# Fewer chips make a slice of the torus, and more add pods on the data-centre network.
description: 4,096 TPU v4s in a 3D torus that optical switches reshape
chip: tpu-v4
chips: 4096
