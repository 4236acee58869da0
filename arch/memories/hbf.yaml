description: High-bandwidth flash stack
# Sandisk announced 512 GB and 1.6 TB/s a stack, with reads of 10 to 20 us. arXiv:2607.10186 models 8
# to 30 pJ/bit. No product has been measured, and the rest is assumed.
stack: {channels: 32, width: 2048 bit, pin_rate: 6.25 Gb/s}
refresh: {interval: 3900 ns, stall: 0 ns}
energy: 15 pJ/bit
stack.interface_mm2: 20
usd_per_gb: 1.5
stack.standard_width: 2048 bit
stack.top_pin_rate: 6.25 Gb/s
stack.top_capacity: 512 GiB
stack.least_capacity: 0 GiB
stack.mounting: interposer
stack.edge_mm: 11
stack.footprint_mm2: 140
further_latency: 15 us
write_rate: 0.02
in_host: false
