description: Llama 3.1 405B took about 26 million chip-hours and $100 million
machine: llama3-cluster
workload: llama-3.1-405b-pretrain
set: {facility.rent_usd_per_hour: 3.99}
cases:
  - {name: no-failures, set: {reliability.chip_mtbf: 0}}
  - {name: with-failures}
show: [chip_hours, run_time_s, run_cost_usd, goodput]
published:
  - {name: flops, label: FLOPs, case: no-failures, metric: model_flops, value: 3.79e25, source: 6 x 405e9 x 15.6e12}
  - {name: peak, label: Chip-hours at the marketed peak, case: no-failures, metric: marketed_chip_hours, value: 5.3M, source: "those FLOPs at 1,979 TFLOP/s"}
  - {name: hours, label: Chip-hours without failures, case: no-failures, metric: chip_hours, value: 26.0M, source: those FLOPs at 41% of the dense peak}
  - {name: days, label: Days without failures, case: no-failures, metric: run_time_s, value: 66 days, source: those FLOPs at 41% of the dense peak}
  - {name: bill, label: Rent at $3.99 an hour, case: no-failures, metric: run_cost_usd, value: 104M, source: those FLOPs at 41% of the dense peak}
  - {name: useful, label: Useful share of the time (over), case: with-failures, metric: goodput, value: 90%, source: arXiv 2407.21783}
  - {name: card, label: Chip-hours with failures, case: with-failures, metric: chip_hours, value: 30.84M, source: Meta's model card}
note: >-
  The textbook count of six FLOPs for each parameter and token leaves attention out, so it is a
  little below the simulated count. The simulated hours are still fewer than the textbook's, because
  the simulated step is faster than the step that Meta reports. Failures and checkpoints close only
  a part of the gap to the hours on Meta's model card. The real run also changed its batch, its
  sequence length and its number of chips on the way. The failure rate is Llama 3's own, and the
  restart time is assumed.
