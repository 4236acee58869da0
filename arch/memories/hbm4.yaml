description: HBM4 stack of 32 channels
# The interval is from CMU-SAFARI/ramulator2. Banks refresh in turn, so the stall is assumed to be
# well under an all-bank refresh: reads have been measured at 96% of the pin rate.
stack: {channels: 32, width: 2048 bit, pin_rate: 8 Gb/s}  # the standard rate (stas00/ml-engineering)
refresh: {interval: 3900 ns, stall: 100 ns}
energy: 4.5 pJ/bit  # assumed
stack.interface_mm2: 24  # assumed
usd_per_gb: 16  # contracts of July 2026, second-hand
# The top rate is Samsung's and the capacity JEDEC's, both second-hand. The size of a stack is assumed.
stack.standard_width: 2048 bit
stack.top_pin_rate: 11.7 Gb/s
stack.top_capacity: 64 GiB
stack.least_capacity: 24 GiB  # assumed
stack.mounting: interposer
stack.edge_mm: 11
stack.footprint_mm2: 140
further_latency: 0 ns
write_rate: 1
in_host: false
