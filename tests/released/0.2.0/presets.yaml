# Recorded from release 0.2.0 by tests/python/test_released.py.
- cases: list
  have:
    chips: a100-pcie-40gb a100-sxm-40gb a100-sxm-80gb a40 alveo-u280 apple-m2-ultra apple-m4-ane
      b200 b300 gaudi2 gb200 gb300 groq-lpu h100-sxm h100-sxm-96gb-500w h200-sxm h800 hexagon-v75
      inferentia2 jetson-agx-orin-64gb l4 l40s mi210 mi300x mi355x rtx-4090 tpu-v4 tpu-v5e
      tpu-v5p tpu-v6e trainium1 trainium2 xeon-8480
    jobs: gpt-3-175b-pretrain llama-3.1-405b-pretrain llama-3.1-70b-chat llama-3.1-70b-qlora
      llama-3.1-70b-serve parallel-layer
    links: efa ici infiniband-hdr infiniband-ndr infiniband-xdr neuronlink nvlink3 nvlink4
      nvlink5 pcie4 pcie5 roce slingshot ualink xgmi
    memories: ddr5 gddr6 gddr6x hbm2 hbm2e hbm3 hbm3e hbm4 lpddr5
    models: bert-large deepseek-v3 gpt-3-175b gpt-oss-120b gpt-oss-20b llama-2-13b llama-2-70b
      llama-2-7b llama-3.1-405b llama-3.1-70b llama-3.1-8b llama-3.2-1b llama-3.2-3b llama-3.3-70b
      mistral-7b mixtral-8x22b mixtral-8x7b moe-1.8t qwen3-235b-a22b qwen3-30b-a3b qwen3-32b
      qwen3-8b
    processes: 14nm 2nm 3nm 5nm 7nm 8nm
    software: cuda fastertransformer fleet ideal llama.cpp megatron megatron-2022 nccl neuron
      rccl sglang torch torch-compile trtllm vllm vllm-2024 xla
    studies: b200-against-h100 decode-waits export-cap export-limits interconnect kinds-of-accelerator
      large-clusters many-tflops marketed-to-achieved matrix-products memory-cliff power rent-or-buy
      serving-chip stacks-against-cores thirty-times torus-shapes training-bill training-state
      why-tensor-units
    systems: colossus dgx-a100 dgx-b200 dgx-h100 dgx-h200 gb200-nvl72 gb300-nvl72 llama3-cluster
      mi300x-node rainier tpu-v4-superpod tpu-v5e-pod tpu-v5p-pod tpu-v6e-pod trn2-ultraserver
