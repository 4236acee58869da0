description: GPT-3 175B pre-training, with the plan left open
model: gpt-3-175b
job: {kind: train, batch: 1536, seq_len: 2048, tokens: 300B}
