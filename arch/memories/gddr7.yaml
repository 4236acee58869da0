description: GDDR7 package
# The rate that ships and JEDEC's top rate and capacity are second-hand. Everything else is assumed.
stack: {channels: 4, width: 32 bit, pin_rate: 28 Gb/s}
refresh: {interval: 1900 ns, stall: 40 ns}
energy: 9 pJ/bit
stack.interface_mm2: 4.5
usd_per_gb: 5
stack.standard_width: 32 bit
stack.top_pin_rate: 48 Gb/s
stack.top_capacity: 8 GiB
stack.least_capacity: 2 GiB  # assumed
stack.mounting: board
stack.edge_mm: 5.5
stack.footprint_mm2: 0
further_latency: 0 ns
write_rate: 1
in_host: false
