# Written by `./dev results`, for each run's 90% intervals. No prediction reads it. Each domain
# lists what its grade A rows cover. A width is to either side, in the natural logarithm.
family_of:
  a100-pcie-40gb: ampere
  a100-sxm-40gb: ampere
  a100-sxm-80gb: ampere
  a40: ampere-graphics
  apple-m2-ultra: apple-m2-ultra
  b200: blackwell
  b200-capped: blackwell
  gaudi2: gaudi2
  gb200: blackwell
  h100-sxm: hopper
  h100-sxm-96gb-500w: hopper
  h800: hopper
  inferentia2: neuroncore
  jetson-agx-orin-64gb: ampere-graphics
  l4: ada
  l40s: ada
  mi210: cdna2
  mi300x: cdna3
  mi355x: cdna3
  tpu-v4: tpu
  tpu-v5e: tpu
  tpu-v5p: tpu
  tpu-v6e: tpu
  trainium1: neuroncore
  trainium2: neuroncore
kernels:
  chips: [a100-pcie-40gb, a100-sxm-80gb, a40, b200, b200-capped, gb200, h100-sxm, l4, l40s, mi210, tpu-v6e]
  most_chips: {ada: 1, ampere: 1, ampere-graphics: 1, blackwell: 1, cdna2: 1, hopper: 1, tpu: 1}
  stacks: [megatron, sglang, torch, trtllm, vllm, vllm-2024, xla]
  dtypes: [bf16, fp32, fp8]
  models: [none]
  shared: 0.17
collectives:
  chips: [a100-sxm-40gb, a100-sxm-80gb, b200, gb200, h100-sxm, mi300x, mi355x]
  most_chips: {ampere: 1024, blackwell: 72, cdna3: 16, hopper: 2048}
  stacks: [nccl, rccl, vllm]
  dtypes: [bf16]
  models: [none]
  shared: 0.45
training:
  chips: [a100-sxm-40gb, a100-sxm-80gb, b200, b200-capped, gb200, h100-sxm, tpu-v4, tpu-v5e]
  most_chips: {ampere: 3072, blackwell: 256, hopper: 16384, tpu: 8192}
  stacks: [megatron, megatron-2022, torch, xla]
  dtypes: [bf16, fp4, fp8]
  models: [dense, experts]
  shared: 0.63
inference:
  chips: [a100-pcie-40gb, a100-sxm-40gb, a100-sxm-80gb, apple-m2-ultra, b200, gb200, h100-sxm, l40s]
  most_chips: {ada: 8, ampere: 32, apple-m2-ultra: 1, blackwell: 8, hopper: 8}
  stacks: [fastertransformer, llama.cpp, torch, trtllm, vllm, vllm-2024]
  dtypes: [bf16, fp4, fp8, int4]
  models: [dense, experts]
  shared: 0.43
power:
  chips: [a100-pcie-40gb, b200, gb200, h100-sxm]
  most_chips: {ampere: 1, blackwell: 8, hopper: 8}
  stacks: [torch, trtllm, vllm]
  dtypes: [bf16, fp4, fp8]
  models: [dense, experts, none]
  shared: 0.29
memory:
  chips: [b200-capped, h100-sxm, h100-sxm-96gb-500w]
  most_chips: {blackwell: 8, hopper: 256}
  stacks: [megatron, torch-compile, vllm]
  dtypes: [bf16, fp32, fp8, int8]
  models: [dense, experts]
  shared: 0.52
widths:
  gemm: {base: 0.158,
    design: 0.524, family: 0.205, architecture: 0.378, stack: 0.221, dtype: 0.900, model: 0.230, scale: 0.295}
  attention: {base: 0.241,
    design: 0.524, family: 0.205, architecture: 0.378, stack: 0.221, dtype: 0.900, model: 0.230, scale: 0.295}
  mla: {base: 0.285,
    design: 0.524, family: 0.205, architecture: 0.378, stack: 0.221, dtype: 0.900, model: 0.230, scale: 0.295}
  moe: {base: 0.269,
    design: 0.524, family: 0.205, architecture: 0.378, stack: 0.221, dtype: 0.900, model: 0.230, scale: 0.295}
  vector: {base: 0.191,
    design: 0.524, family: 0.205, architecture: 0.378, stack: 0.221, dtype: 0.900, model: 0.230, scale: 0.295}
  collective: {base: 0.454,
    design: 0.544, family: 0.201, architecture: 0.458, stack: 0.310, dtype: 0.896, model: 0.281, scale: 0.425}
  step: {base: 0.341,
    design: 0.206, family: 0.223, architecture: 0.420, stack: 0.652, dtype: 0.674, model: 0.248, scale: 0.287}
  prefill: {base: 0.206,
    design: 0.363, family: 0.165, architecture: 0.319, stack: 0.517, dtype: 0.436, model: 0.232, scale: 0.321}
  batch: {base: 0.220,
    design: 0.363, family: 0.165, architecture: 0.319, stack: 0.517, dtype: 0.436, model: 0.232, scale: 0.321}
  serving: {base: 0.248,
    design: 0.363, family: 0.165, architecture: 0.319, stack: 0.517, dtype: 0.436, model: 0.232, scale: 0.321}
  first_token: {base: 0.981,
    design: 0.363, family: 0.165, architecture: 0.319, stack: 0.517, dtype: 0.436, model: 0.232, scale: 0.321}
  power: {base: 0.334,
    design: 0.475, family: 0.217, architecture: 0.389, stack: 0.459, dtype: 0.782, model: 0.245, scale: 0.314}
  kernel_power: {base: 0.242,
    design: 0.475, family: 0.217, architecture: 0.389, stack: 0.459, dtype: 0.782, model: 0.245, scale: 0.314}
  tensors: {base: 0.013,
    design: 0.037, family: 0.017, architecture: 0.031, stack: 0.036, dtype: 0.082, model: 0.019, scale: 0.025}
  reserved: {base: 0.610,
    design: 0.037, family: 0.017, architecture: 0.031, stack: 0.036, dtype: 0.082, model: 0.019, scale: 0.025}
  cache: {base: 0.027,
    design: 0.037, family: 0.017, architecture: 0.031, stack: 0.036, dtype: 0.082, model: 0.019, scale: 0.025}
  weights: {base: 0.011,
    design: 0.037, family: 0.017, architecture: 0.031, stack: 0.036, dtype: 0.082, model: 0.019, scale: 0.025}
  working_memory: {base: 0.140,
    design: 0.037, family: 0.017, architecture: 0.031, stack: 0.036, dtype: 0.082, model: 0.019, scale: 0.025}
