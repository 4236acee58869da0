description: HBM2 stack of 8 channels
# The interval is from CMU-SAFARI/ramulator2. Banks refresh in turn, so the stall is assumed to be
# well under an all-bank refresh: reads have been measured at 96% of the pin rate.
stack: {channels: 8, width: 1024 bit, pin_rate: 2.4 Gb/s}  # the top rate (stas00/ml-engineering)
refresh: {interval: 3900 ns, stall: 100 ns}
energy: 8.4 pJ/bit  # the whole path less the cache's, from escholarship.org/uc/item/6189368s
stack.interface_mm2: 16  # LLMCompass
usd_per_gb: 7  # LLMCompass
# The limits are from stas00/ml-engineering, and the size of a stack is assumed.
stack.standard_width: 1024 bit
stack.top_pin_rate: 2.4 Gb/s
stack.top_capacity: 8 GiB
stack.least_capacity: 4 GiB  # assumed
stack.mounting: interposer
stack.edge_mm: 11
stack.footprint_mm2: 121
further_latency: 0 ns
write_rate: 1
in_host: false
