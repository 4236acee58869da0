description: DDR5 channel
# The refresh timing is assumed.
stack: {channels: 2}
refresh: {interval: 3900 ns, stall: 295 ns}
energy: 15 pJ/bit  # assumed
