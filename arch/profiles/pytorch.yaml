# How `ridgesim explain` reads a profiler trace. In each list the first match wins. A pattern is a
# regular expression that may match any part of a name, in any letter case, and spaces in it are
# ignored. The names are those of cuBLAS, cuDNN, CUTLASS, NCCL, FlashAttention, FlashInfer,
# Transformer Engine, Apex, FBGEMM, vLLM, Inductor, rocBLAS, Composable Kernel, AOTriton and RCCL.
kernels:
  # These name what they were fused with, or their library, and would be taken for something else.
  - class: attention
    pattern: ^triton_tem_.*flex_(attention|decoding)
  - class: product
    pattern: ^triton_tem_ | tinygemm
  - class: vector
    pattern: >-
      ^triton_(poi|red|per|for|spl)_ | ^(void\s)?(at::native|fbgemm_gpu):: | split_embedding
      | reshape_and_cache | concat_and_cache | ^(void\s)?flashinfer::(norm|activation|sampling)
      | ^(?!.*(gemm|attention|fmha|all_?reduce))[^<(]*(rms_?norm|rope|rotary)
      | ^[^<(]*(nchwToNhwc|nhwcToNchw|ep_scatter|ep_gather|kv_buffer)
  - class: network
    pattern: >-
      nccl | rccl | msccl | nvshmem | userbuffers | kuserbuffers | deep_ep | cross_device_reduce
      | all_?reduce | all_?gather | reduce_?scatter | all_?to_?all | all2all | moeA2A | hybrid_ep
      | Ep(Dispatch|Combine) | symmetric_memory | pplx
  - class: attention
    pattern: >-
      flash | fmha | sdpa | attention | attn | _mha | mla_ | _mla | Batch(Prefill|Decode) | Single(Prefill|Decode)
      | MergeStates | dot_do_o | convert_dq | ^bwd_(kernel_(dk_dv|dq|fuse)|preprocess|postprocess)
      | ^_(fwd|bwd)_(grouped_)?kernel | aiter::pa_ | ^reduce_segments
  - class: product
    pattern: >-
      (?<!fb)gemm | gemv | nvjet | Cijk_ | ^bmm_ | fmoe_ | xmma | matmul | cutlass(3x|_\d|::(device_)?Kernel) | splitK
      | ^triton_b?mm | scaled_mm | marlin | machete | fused_moe_kernel | [wd]grad | fprop
      | conv(olve|olution|[123]d) | winograd | _[sh]cudnn_ | [sh](884|1688|16816) | cublas | dot_kernel
  - class: vector
    pattern: >-
      elementwise | norm | ln_(fwd|bwd|tma) | softmax | reduce | multi_tensor | adam | lamb | sgd | gelu | silu
      | relu | swiglu | act_and_mul | rope | dropout | embedding | index | gather | scatter | sort | scan
      | top_?k | cast | quant | transpose | amax | scale | copy | fill | permute | cat | cross_?entropy | loss
      | bias | pool | bn_ | GammaBeta | GradInput | moe_align | cub:: | rocprim | thrust | at::
      | transformer_engine:: | vllm::

# A product of fp32 tensors runs in tf32 if its kernel's name says so.
tf32: tf32 | xf32 | tensorop | s1688 | _S_MX_

# The operators whose inputs give a kernel's shape. `first` is the place of the first operand among
# the inputs, and `causal` and `window` those of attention's mask. The places are those of PyTorch's
# native_functions.yaml and of FlashAttention's flash_attn_interface.py.
operators:
  - {pattern: '^aten::(mm|bmm|_scaled_mm|_int_mm)$', kind: gemm}
  - {pattern: '^aten::(addmm|baddbmm|_addmm_activation)_?$', kind: gemm, first: 1}
  - {pattern: '^aten::_scaled_dot_product_flash_attention$', kind: attention, causal: 4}
  - {pattern: '^aten::_scaled_dot_product_(efficient|cudnn)_attention$', kind: attention, causal: 6}
  - {pattern: '^aten::_scaled_dot_product_(flash|efficient)_attention_backward$', kind: attention, first: 1, causal: 11, backward: true}
  - {pattern: '^aten::_scaled_dot_product_cudnn_attention_backward$', kind: attention, first: 1, causal: 14, backward: true}
  - {pattern: '^flash_attn::_flash_attn_forward$', kind: attention, causal: 5, window: 6, tokens_first: true}
  - {pattern: '^flash_attn::_flash_attn_backward$', kind: attention, first: 1, causal: 11, window: 12, tokens_first: true, backward: true}
  - {pattern: '^aten::((add|sub|mul|div)_?|(gelu|silu|tanh|sigmoid|threshold)_backward)$', kind: vector, op: add}
  - {pattern: '^aten::(gelu|silu|tanh|sigmoid|exp)_?$', kind: vector, op: gelu}
  - {pattern: '^aten::(copy|relu|clamp_min|neg)_?$', kind: vector, op: copy}
  - {pattern: '^aten::native_layer_norm$', kind: vector, op: layernorm}
  - {pattern: '^aten::_fused_rms_norm$', kind: vector, op: rmsnorm}
  - {pattern: '^aten::_(log_)?softmax$', kind: vector, op: softmax}

# PyTorch's names of types, of which the last word counts.
types:
  float: fp32
  half: fp16
  bfloat16: bf16
  float8_e4m3fn: fp8
  float8_e4m3fnuz: fp8
  float8_e5m2: fp8
  float8_e5m2fnuz: fp8
  char: int8

# The presets that a device's name may stand for. Its count of cores and its memory choose among them.
devices:
  - {pattern: 'A100.*PCIE.*80GB | A100.*80GB.*PCIE', chips: []}
  - {pattern: 'A100.*PCIE', chips: [a100-pcie-40gb]}
  - {pattern: '\bA100.*40GB', chips: [a100-sxm-40gb]}
  - {pattern: '\bA[18]00\b', chips: [a100-sxm-80gb, a100-sxm-40gb]}
  - {pattern: 'H[128]00.*(PCIE|NVL)', chips: []}
  - {pattern: '\bH100\b', chips: [h100-sxm, h100-sxm-96gb-500w]}
  - {pattern: '\bH200\b', chips: [h200-sxm]}
  - {pattern: '\bH800\b', chips: [h800]}
  - {pattern: '\bGB200\b', chips: [gb200]}
  - {pattern: '\bGB300\b', chips: [gb300]}
  - {pattern: '\bB200\b', chips: [b200]}
  - {pattern: '\bB300\b', chips: [b300]}
  - {pattern: '\bA40\b', chips: [a40]}
  - {pattern: '\bL40S\b', chips: [l40s]}
  - {pattern: '\bL4\b', chips: [l4]}
  - {pattern: 'RTX\s4090$', chips: [rtx-4090]}
  - {pattern: 'MI210', chips: [mi210]}
  - {pattern: 'MI300X', chips: [mi300x]}
  - {pattern: 'MI325X', chips: [mi325x]}
  - {pattern: 'MI355X', chips: [mi355x]}
  # ROCm often gives no model.
  - {pattern: '^(AMD\sRadeon\sGraphics)?$', chips: [mi210, mi300x, mi325x, mi355x], by_size_alone: true}
