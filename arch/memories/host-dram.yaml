description: The host's DDR5, through PCIe 5 x16
# A stack here is the link. Its rate is what is assumed to be left of 32 Gb/s after the protocol, and
# its interface is 16 lanes of 0.64 mm2 (LLMCompass). The energy adds DDR5's and PCIe's. The rest is
# assumed.
stack: {channels: 1, width: 16 bit, pin_rate: 25 Gb/s}
refresh: {interval: 3900 ns, stall: 295 ns}
energy: 25 pJ/bit
stack.interface_mm2: 10.2
usd_per_gb: 2.4
stack.standard_width: 16 bit
stack.top_pin_rate: 25 Gb/s
stack.top_capacity: 4096 GiB
stack.least_capacity: 0 GiB
stack.mounting: board
stack.edge_mm: 7
stack.footprint_mm2: 0
further_latency: 1000 ns
write_rate: 1
in_host: true
