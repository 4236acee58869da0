description: A chip takes 700 to 1,200 W, a rack takes 120 kW, and chips use 58% of a served token's energy
workload: llama-3.1-70b
set: {software: trtllm, job: {kind: serve, dtype: fp8, input_len: 1024, output_len: 256}, plan: {tp: 4, pp: 1}}
cases:
  - {name: h100-busy, machine: dgx-h100, set: {job.batch: 512}}
  - {name: h100-quiet, machine: dgx-h100, set: {job.batch: 8}}
  - {name: gb200-busy, machine: gb200-nvl72, set: {job.batch: 4608}}
show: [joules_per_token, chip_power_w, power_limit_w, chip_energy_share, host_energy_share]
published:
  - {name: h100, label: Mean power of a busy H100 (its limit), case: h100-busy, metric: chip_power_w, value: 700 W, source: NVIDIA's datasheets}
  - {name: gb200, label: The same for a GB200's GPU, case: gb200-busy, metric: chip_power_w, value: 1200 W, source: NVIDIA's datasheets}
  - {name: rack, label: Power to provide for a rack of 72, case: gb200-busy, metric: rack_power_w, value: 120 kW, source: NVIDIA's datasheets}
  - {name: chips, label: The chips' share of the energy, case: h100-busy, metric: chip_energy_share, value: 58%, source: "arXiv 2508.15734, read second-hand"}
  - {name: hosts, label: The hosts' and the network's, case: h100-busy, metric: host_energy_share, value: 25%, source: "arXiv 2508.15734, read second-hand"}
  - {name: quiet, label: "Energy a token at 8 clients, over at 512", case: h100-quiet, over: h100-busy, metric: joules_per_token}
note: >-
  The published watts are limits, which the supply must be able to provide. A server draws well
  under its limit, because it spends much of its time waiting for memory. The chips' share of the
  energy comes out below Google's 58%, because the host is assumed to draw the same power however
  idle it is. The idle reserve and the facility's overhead are inputs taken from Google's own
  figures, so they confirm nothing. The often-quoted 42% is not the chips' share: it is Google's
  narrow estimate of the energy divided by its full estimate.
