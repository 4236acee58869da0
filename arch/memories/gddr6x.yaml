description: GDDR6X package
# The refresh timing is assumed.
stack: {channels: 2, width: 32 bit, pin_rate: 21 Gb/s}  # as on the RTX 4090
refresh: {interval: 1900 ns, stall: 40 ns}
energy: 11 pJ/bit  # assumed to be as GDDR6
stack.interface_mm2: 3.5  # assumed
usd_per_gb: 4  # assumed
# The limits and the edge are assumed. The capacity is that of two devices on one interface.
stack.standard_width: 32 bit
stack.top_pin_rate: 24 Gb/s
stack.top_capacity: 4 GiB
stack.least_capacity: 1 GiB  # assumed
stack.mounting: board
stack.edge_mm: 5.5
stack.footprint_mm2: 0
further_latency: 0 ns
write_rate: 1
in_host: false
