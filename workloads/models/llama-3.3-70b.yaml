description: Llama 3.3 70B, which has the shape of Llama 3.1 70B
extends: llama-3.1-70b
model: {name: llama-3.3-70b}
