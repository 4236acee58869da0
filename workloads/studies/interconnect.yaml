description: The interconnect decides how many chips tensor parallelism can use
workload: llama-3.1-405b
set: {job: {dtype: fp8, batch: 8, input_len: 4096, output_len: 1}, software: trtllm, plan: {pp: 1, dp: 1}}
sweep: {chips: 8..64:x2}
cases:
  - {name: h100-pcie, machine: h100-sxm, set: {network.nvlink.link: {kind: pcie5, count: 1}}}
  - {name: h100-nvlink-8, machine: h100-sxm}
  - {name: gb200-nvlink-8, machine: gb200, set: {network.nvlink.size: 8}}
  - {name: gb200-nvlink-72, machine: gb200}
  - {name: gb200-ualink-72, machine: gb200, set: {network.nvlink.link: {kind: ualink, count: 8}}}
  - {name: tpu-on-nvlink-72, machine: gb200-nvl72, set: {chip: tpu-v5p, network.nvlink.link.count: 12}}
minimize: ttft_s
show: [ttft_s, mfu, io_bandwidth]
published:
  - {name: nvlink, label: "NVLink 4, both ways", case: h100-nvlink-8, metric: io_bandwidth, value: 900 GB/s, source: NVIDIA's datasheets}
  - {name: pcie, label: "PCIe 5, both ways", case: h100-pcie, metric: io_bandwidth, value: 128 GB/s, source: NVIDIA's datasheets}
  - {name: rack, label: "NVLink 5, both ways (130 TB/s over 72)", case: gb200-nvlink-72, metric: io_bandwidth, value: 1.8 TB/s, source: NVIDIA's datasheets}
  - {name: slow, label: "Best prefill time on PCIe, over NVLink's", case: h100-pcie, over: h100-nvlink-8, metric: ttft_s}
  - {name: domain, label: "The same in domains of 8, over 72", case: gb200-nvlink-8, over: gb200-nvlink-72, metric: ttft_s}
  - {name: ualink, label: "The same on UALink, over NVLink", case: gb200-ualink-72, over: gb200-nvlink-72, metric: ttft_s}
note: >-
  The claim holds. The study splits one prefill over more and more chips, by tensor parallelism
  alone. The prefill keeps getting faster while all the chips are in one NVLink domain (a set of
  chips that NVLink joins). Beyond the domain, it gains for one more doubling and then stalls or
  slows. On PCIe, it waits for the network even at the smallest size. The UALink case has eight
  links a chip, and its latencies are assumed. The last case puts a TPU v5p in the NVLink rack. It
  has twelve links, because its small die has too little edge for eighteen, and its arithmetic is
  slow enough that twelve keep up easily.
