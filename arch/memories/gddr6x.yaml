description: GDDR6X package
# The refresh timing is assumed.
stack: {channels: 2}
refresh: {interval: 1900 ns, stall: 40 ns}
