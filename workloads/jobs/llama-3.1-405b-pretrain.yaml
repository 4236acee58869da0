# Table 4 of "The Llama 3 Herd of Models" (arXiv 2407.21783), at 8,192 tokens. The 126 layers fill
# the 128 chunks between the embedding and the head. dp takes the chips that are left: 128 of them
# on 16,384. The micro-batch and sequence parallelism are assumed.
description: Llama 3.1 405B pre-training, as Meta planned it
model: llama-3.1-405b
job: {kind: train, batch: 2048, seq_len: 8192, tokens: 15.6T, dtype: bf16}
plan:
  tp: 8
  cp: 1
  pp: 16
  vpp: 8
  micro_batch: 1
  zero: 2
  sequence_parallel: true
  recompute: none
  schedule: interleaved
  order: tp-cp-pp-dp
# The paper gives no FLOP formula; PaLM's is assumed.
published: {flops_per_chip: 400 TFLOP/s, convention: palm, machine: llama3-cluster, source: "Meta, arXiv 2407.21783"}
