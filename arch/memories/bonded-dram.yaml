description: DRAM hybrid-bonded on top of the logic, in columns of 100 mm2
# The interface takes 0.66 to 0.88 pJ/bit (UniIC, IEDM 2020 and VLSI 2023). The array's energy, the
# four layers' capacity, the rate and the price are assumed.
stack: {channels: 128, width: 32768 bit, pin_rate: 0.5 Gb/s}
refresh: {interval: 3900 ns, stall: 100 ns}
energy: 2.2 pJ/bit
stack.interface_mm2: 6
usd_per_gb: 25
stack.standard_width: 32768 bit
stack.top_pin_rate: 0.5 Gb/s
stack.top_capacity: 8 GiB
stack.least_capacity: 0 GiB
stack.mounting: bonded
stack.edge_mm: 0
stack.footprint_mm2: 100
further_latency: 0 ns
write_rate: 1
in_host: false
