description: GDDR6X package
# The refresh timing is assumed.
stack: {channels: 2, width: 32 bit, pin_rate: 21 Gb/s}  # as on the RTX 4090
refresh: {interval: 1900 ns, stall: 40 ns}
energy: 11 pJ/bit  # assumed to be as GDDR6
stack.interface_mm2: 3.5  # assumed
usd_per_gb: 4  # assumed
