"""Times kernels on the device at hand, through PyTorch."""
