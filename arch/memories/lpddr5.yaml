description: LPDDR5 or LPDDR5X package
# The refresh timing is assumed.
stack: {channels: 4, width: 64 bit, pin_rate: 6.4 Gb/s}  # as on Jetson AGX Orin
refresh: {interval: 3900 ns, stall: 140 ns}
energy: 6 pJ/bit  # assumed
stack.interface_mm2: 3  # assumed
usd_per_gb: 3  # assumed
# The limits and the edge are assumed.
stack.standard_width: 64 bit
stack.top_pin_rate: 10.7 Gb/s
stack.top_capacity: 64 GiB
stack.least_capacity: 2 GiB  # assumed
stack.mounting: board
stack.edge_mm: 4.5
stack.footprint_mm2: 0
further_latency: 0 ns
write_rate: 1
in_host: false
