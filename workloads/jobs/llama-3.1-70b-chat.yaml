description: Llama 3.1 70B answering a batch of 16 prompts
model: llama-3.1-70b
job: {kind: infer, batch: 16, input_len: 2048, output_len: 256}
