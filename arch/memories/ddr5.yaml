description: DDR5 channel
# The refresh timing is assumed.
stack: {channels: 2, width: 64 bit, pin_rate: 4.8 Gb/s}  # as on the Xeon 8480+
refresh: {interval: 3900 ns, stall: 295 ns}
energy: 15 pJ/bit  # assumed
stack.interface_mm2: 6  # assumed
usd_per_gb: 2.4  # LLMCompass
