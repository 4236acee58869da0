description: HBM4e stack of 32 channels
# The rates and the capacity are Samsung's, second-hand. Everything else is assumed from HBM4.
stack: {channels: 32, width: 2048 bit, pin_rate: 14 Gb/s}
refresh: {interval: 3900 ns, stall: 100 ns}
energy: 4 pJ/bit
stack.interface_mm2: 28
usd_per_gb: 20
stack.standard_width: 2048 bit
stack.top_pin_rate: 16 Gb/s
stack.top_capacity: 64 GiB
stack.least_capacity: 24 GiB  # assumed
stack.mounting: interposer
stack.edge_mm: 11
stack.footprint_mm2: 140
further_latency: 0 ns
write_rate: 1
in_host: false
