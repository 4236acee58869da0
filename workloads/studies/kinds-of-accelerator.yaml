description: One small model on every kind of accelerator
workload: llama-3.2-3b
set: {job: {batch: 1, input_len: 512, output_len: 256}}
cases:
  - {name: cpu, machine: xeon-8480}
  - {name: gpu, machine: h100-sxm}
  - {name: tpu, machine: tpu-v5e}
  - {name: trainium, machine: trainium2}
  - {name: inferentia, machine: inferentia2}
  - {name: fpga, machine: alveo-u280}
  - {name: sram-asic, machine: groq-lpu, set: {chips: 64}}
  - {name: laptop-npu, machine: apple-m4-ane}
  - {name: phone-npu, machine: hexagon-v75}
show: [tokens_per_s, chips, joules_per_token, usd_per_million_tokens]
note: >-
  For one user of a small model, speed mostly follows memory bandwidth, so the chips with HBM or
  SRAM are the fastest. The small NPUs take the least energy. The chip with only SRAM needs dozens
  of copies to hold the weights. Only the GPU's prediction rests on many measurements. Trainium and
  Inferentia are slowed by the flat factors of the `neuron` software profile. The CPU, FPGA, ASIC
  and NPUs are predicted from their datasheets, the last three with ideal software. Where no rent is
  published, the rent is derived from the cost of the silicon with an assumed markup.
