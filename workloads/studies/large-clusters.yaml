description: The largest clusters lose little efficiency in each step, but much of their time to failures
workload: llama-3.1-405b
set: {job: {kind: train, batch: 16384, seq_len: 8192, tokens: 15.6T}}
cases:
  - {name: llama3, machine: llama3-cluster, sweep: {chips: 1024..16384:x2}}
  - {name: colossus, machine: colossus, sweep: {chips: [4096, 8192, 16384, 32768, 65536, 98304]}}
  - {name: tpu-v4, machine: tpu-v4-superpod, sweep: {chips: 1024..4096:x2}}
  - {name: rainier, machine: rainier, sweep: {chips: [8192, 32768, 131072, 262144, 491520]}}
maximize: chips
show: [run_time_s, mfu, goodput]
published:
  - {name: llama3, label: "Useful time on 16,384 H100s (over)", case: llama3, metric: goodput, value: 90%, source: arXiv 2407.21783}
  - {name: colossus, label: "The same on 98,304", case: colossus, metric: goodput}
  - {name: tpu, label: "On 4,096 TPU v4s", case: tpu-v4, metric: goodput}
  - {name: rainier, label: "On 491,520 Trainium2s", case: rainier, metric: goodput}
note: >-
  If the batch is large enough to keep every chip busy, the efficiency of a training step falls only
  slowly as the cluster grows. Failures become more frequent with more chips, and at nearly half a
  million chips they take most of the time. Every system is given Llama 3's failure rate, and every
  failure restarts the whole job, which operators at that scale work hard to avoid. No run above
  16,384 chips is among the measurements, and the simulation charges nothing for ailing chips or
  congestion, so the largest sizes are probably predicted too fast. Rainier's low MFU comes from a
  software profile that is calibrated to a few small runs on the older Trainium.
