description: Llama 3.1 70B serving prompts of mixed lengths, under a latency target
model: llama-3.1-70b
job:
  kind: serve
  rate: 8
  input_len: 1024
  output_len: 256
  length_spread: 0.5
  target: {ttft: 1 s, tpot: 50 ms}
