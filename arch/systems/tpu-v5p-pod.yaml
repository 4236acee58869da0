# Fewer chips make a slice of the torus, and more add pods on the data-centre network.
description: 8,960 TPU v5ps in a 3D torus that optical switches reshape
chip: tpu-v5p
chips: 8960
