description: DDR5 behind a CXL x16 link
# A stack here is the link. Surveys give 22 to 44 pJ/bit and 214 to 394 ns from a CPU (second-hand).
# The interface is 16 lanes of 0.64 mm2 (LLMCompass). The rest is assumed.
stack: {channels: 1, width: 16 bit, pin_rate: 26 Gb/s}
refresh: {interval: 3900 ns, stall: 295 ns}
energy: 25 pJ/bit
stack.interface_mm2: 10.2
usd_per_gb: 3.5
stack.standard_width: 16 bit
stack.top_pin_rate: 26 Gb/s
stack.top_capacity: 2048 GiB
stack.least_capacity: 0 GiB
stack.mounting: board
stack.edge_mm: 7
stack.footprint_mm2: 0
further_latency: 250 ns
write_rate: 1
in_host: false
