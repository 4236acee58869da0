description: LPDDR5 or LPDDR5X package
# The refresh timing is assumed.
stack: {channels: 4, width: 64 bit, pin_rate: 6.4 Gb/s}  # as on Jetson AGX Orin
refresh: {interval: 3900 ns, stall: 140 ns}
energy: 6 pJ/bit  # assumed
stack.interface_mm2: 3  # assumed
usd_per_gb: 3  # assumed
