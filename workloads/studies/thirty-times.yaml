description: Chip for chip, a GB200 rack is "30 times" as fast as H100 servers
workload: moe-1.8t
set: {software: trtllm, job: {kind: serve, batch: 16, input_len: 32768, output_len: 1024, kv_dtype: fp8, target: {ttft: 5 s, tpot: 50 ms, percentile: 50}}}
cases:
  - {name: h100, machine: h100-sxm, set: {chips: 64, job.dtype: fp8}}
  - {name: gb200-chip, machine: gb200, set: {chips: 64, job.dtype: fp8, network.nvlink.size: 8}}
  - {name: gb200-fp4, machine: gb200, set: {chips: 64, job.dtype: fp4, network.nvlink.size: 8}}
  - {name: gb200-rack, machine: gb200, set: {chips: 64, job.dtype: fp4}}
  - {name: h100-saturated, machine: h100-sxm, set: {chips: 64, job: {dtype: fp8, batch: 512, target: {ttft: 600 s, tpot: 60 s}}}}
  - {name: gb200-saturated, machine: gb200, set: {chips: 64, job: {dtype: fp4, batch: 512, target: {ttft: 600 s, tpot: 60 s}}}}
  - {name: h100-dense, machine: h100-sxm, workload: llama-3.3-70b, set: {chips: 2, plan.tp: 2, job: {dtype: fp8, input_len: 1000, output_len: 1000, target: {ttft: 600 s, tpot: 60 s}}}}
  - {name: gb200-dense, machine: gb200, workload: llama-3.3-70b, set: {job: {dtype: fp4, input_len: 1000, output_len: 1000, target: {ttft: 600 s, tpot: 60 s}}}}
show: [tokens_per_s_per_chip, max_requests_per_s]
published:
  - {name: all, label: The rack against the servers, case: gb200-rack, over: h100, metric: tokens_per_s_per_chip, value: 30, source: "NVIDIA, with the conditions read second-hand"}
  - {name: chip, label: "Of which the chip", case: gb200-chip, over: h100, metric: tokens_per_s_per_chip}
  - {name: precision, label: "Of which fp4", case: gb200-fp4, over: gb200-chip, metric: tokens_per_s_per_chip}
  - {name: domain, label: "Of which the NVLink domain", case: gb200-rack, over: gb200-fp4, metric: tokens_per_s_per_chip}
  - {name: saturated, label: The same two with no latency target, case: gb200-saturated, over: h100-saturated, metric: tokens_per_s_per_chip}
  - {name: dense, label: Saturated dense Llama 70B (3.4 to 4.3), case: gb200-dense, over: h100-dense, metric: tokens_per_s_per_chip, value: 3.85, source: the middle of the measured range}
note: >-
  The simulated ratio does not reach 30. It is the product of three gains: the newer chip, fp4, and
  the rack's larger NVLink domain. Each side has the best plan that TensorRT-LLM accepts. The rack's
  plan keeps its token exchanges within eight chips, so the larger domain adds nothing. The domain
  adds about a third if replicas that use tensor parallelism may also share experts with one another
  (`software.accepts.split_attention=true`). A stricter latency target or a worse plan for the H100s
  could make the ratio as large as you like. The shape of the claim's model is unpublished, so the
  study assumes `moe-1.8t`, on 64 chips a side, with the latency target applied to the median
  request.
