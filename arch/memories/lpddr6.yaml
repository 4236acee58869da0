description: LPDDR6 package of four 24-bit channels
# JEDEC's top rate of 14.4 Gb/s is second-hand. A ninth of it is metadata, so the rates here are the
# data's. Everything else is assumed.
stack: {channels: 8, width: 96 bit, pin_rate: 9.48 Gb/s}
refresh: {interval: 3900 ns, stall: 140 ns}
energy: 5 pJ/bit
stack.interface_mm2: 4.5
usd_per_gb: 4
stack.standard_width: 96 bit
stack.top_pin_rate: 12.8 Gb/s
stack.top_capacity: 64 GiB
stack.least_capacity: 2 GiB  # assumed
stack.mounting: board
stack.edge_mm: 6.5
stack.footprint_mm2: 0
further_latency: 0 ns
write_rate: 1
in_host: false
