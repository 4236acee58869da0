description: GDDR6 package
# The refresh timing is assumed.
stack: {channels: 2, width: 32 bit, pin_rate: 18 Gb/s}  # as on the L40S
refresh: {interval: 1900 ns, stall: 40 ns}
energy: 11 pJ/bit  # assumed: 5.5 to 7.5 in the device, and the path to it
stack.interface_mm2: 3  # assumed
usd_per_gb: 3  # assumed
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
