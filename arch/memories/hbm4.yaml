description: HBM4 stack of 32 channels
# The interval is from CMU-SAFARI/ramulator2. Banks refresh in turn, so the stall is assumed to be
# well under an all-bank refresh: reads have been measured at 96% of the pin rate.
stack: {channels: 32, width: 2048 bit, pin_rate: 8 Gb/s}  # the top rate (stas00/ml-engineering)
refresh: {interval: 3900 ns, stall: 100 ns}
energy: 4.5 pJ/bit  # assumed
stack.interface_mm2: 24  # assumed
usd_per_gb: 16  # contracts of July 2026, second-hand
