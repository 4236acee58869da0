description: HBM3e stack of 16 channels
# The interval is from CMU-SAFARI/ramulator2. Banks refresh in turn, so the stall is assumed to be
# well under an all-bank refresh: reads have been measured at 96% of the pin rate.
stack: {channels: 16, width: 1024 bit, pin_rate: 9.6 Gb/s}  # the top rate (stas00/ml-engineering)
refresh: {interval: 3900 ns, stall: 100 ns}
energy: 5.7 pJ/bit  # a published model's figure, second-hand
stack.interface_mm2: 15  # assumed
usd_per_gb: 12.4  # contracts of July 2026, second-hand
# The limits are from stas00/ml-engineering, and the size of a stack is assumed.
stack.standard_width: 1024 bit
stack.top_pin_rate: 9.6 Gb/s
stack.top_capacity: 48 GiB
stack.least_capacity: 16 GiB  # assumed
stack.mounting: interposer
stack.edge_mm: 11
stack.footprint_mm2: 121
further_latency: 0 ns
write_rate: 1
in_host: false
