description: Llama 3.1 70B fine-tuned with rank-16 adapters on 4-bit weights
model: llama-3.1-70b
job: {kind: train, batch: 32, seq_len: 2048, lora_rank: 16, weight_dtype: int4}
