# AWS's NeuronCores (aws-neuron/aws-neuron-sdk). Nothing here is calibrated: the kernel latency is the
# published DMA start, and the memory's efficiency, attention costs and power figures are assumed.
chip:
  kernel_latency: 1.3 us
  cores:
    tensor_units: {count: 1, kind: systolic, rows: 128, cols: 128, dataflow: ws, double_buffered: true}
    vector_units: {threads: 0}
    sram: {bandwidth: 1024 B/cycle}
    accumulators: 2 MiB
  memory: {efficiency: 0.85}
  software: {train: neuron, infer: neuron}
chip.family: neuroncore
chip.silicon: {process: {kind: 7nm}}  # the node is assumed
chip.power.reference_switching_energy: 1.43
chip.power.clock_energy: 2 pJ  # assumed
