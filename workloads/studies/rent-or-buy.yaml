description: Forty fine-tuning runs a month on 32 rented H100s cost $45,000
machine: h100-sxm
workload: llama-3.1-70b
set: {chips: 32, facility.rent_usd_per_hour: 3.20, job: {kind: train, batch: 256, seq_len: 4096, tokens: 1.5B}}
cases:
  - {name: price-25k, set: {facility.purchase_usd: 25000}}
  - {name: price-35k, set: {facility.purchase_usd: 35000}}
  - {name: price-45k, set: {facility.purchase_usd: 45000}}
show: [break_even_use, own_usd_per_hour, rent_usd_per_hour, run_time_s, run_cost_usd]
published:
  - {name: time, label: One run, case: price-35k, metric: run_time_s, value: 11 h, source: the claim's own terms}
  - {name: run, label: Its rent, case: price-35k, metric: run_cost_usd, value: 1100, source: the claim's own terms}
  - {name: use, label: "Use above which owning wins, at $35,000 a chip", case: price-35k, metric: break_even_use}
note: >-
  The claim does not say what the job is, so the study assumes full fine-tuning on 1.5 billion
  tokens, which takes about the claimed 11 hours. Forty such runs keep the chips busy for a little
  over half of a month. At that use, owning is cheaper than renting at the two lower purchase
  prices, and about breaks even at the highest. The purchase prices, four years of life, 10% upkeep
  a year and $0.08 a kWh are assumed.
