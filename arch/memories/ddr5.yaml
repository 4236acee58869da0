description: DDR5 channel
# The refresh timing is assumed.
stack: {channels: 2, width: 64 bit, pin_rate: 4.8 Gb/s}  # as on the Xeon 8480+
refresh: {interval: 3900 ns, stall: 295 ns}
energy: 15 pJ/bit  # assumed
stack.interface_mm2: 6  # assumed
usd_per_gb: 2.4  # LLMCompass
# The limits and the edge are assumed.
stack.standard_width: 64 bit
stack.top_pin_rate: 8.8 Gb/s
stack.top_capacity: 512 GiB
stack.least_capacity: 8 GiB  # assumed
stack.mounting: board
stack.edge_mm: 7
stack.footprint_mm2: 0
further_latency: 0 ns
write_rate: 1
in_host: false
