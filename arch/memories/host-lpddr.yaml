description: A Grace CPU's LPDDR5X, through NVLink-C2C
# A stack here is the link, of 450 GB/s each way at 1.3 pJ/bit (NVIDIA's Grace Hopper blog). Its
# width, and everything else, is assumed.
stack: {channels: 32, width: 90 bit, pin_rate: 40 Gb/s}  # the channels are assumed
refresh: {interval: 3900 ns, stall: 140 ns}
energy: 8 pJ/bit
stack.interface_mm2: 6
usd_per_gb: 3
stack.standard_width: 90 bit
stack.top_pin_rate: 40 Gb/s
stack.top_capacity: 1024 GiB
stack.least_capacity: 0 GiB
stack.mounting: board
stack.edge_mm: 5
stack.footprint_mm2: 0
further_latency: 400 ns
write_rate: 1
in_host: true
