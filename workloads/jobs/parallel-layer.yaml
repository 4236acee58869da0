description: An explicit graph, in which a layer's all-reduce hides behind its other branch
graph:
  repeat: 32
  tokens: 8192
  operators:
    - {name: norm, op: rmsnorm, rows: 8192, cols: 8192}
    - {name: qkv, op: gemm, m: 8192, n: 1280, k: 8192, after: norm}
    - {name: attend, op: attention, heads: 8, kv_heads: 1, q_len: 8192, after: qkv}
    - {name: out, op: gemm, m: 8192, n: 8192, k: 1024, after: attend}
    - {name: out_sum, op: all_reduce, size: 128 MiB, after: out}
    - {name: up, op: gemm, m: 8192, n: 7168, k: 8192, after: norm}
    - {name: gate, op: swiglu, rows: 8192, cols: 3584, after: up}
    - {name: down, op: gemm, m: 8192, n: 8192, k: 3584, after: gate}
    - {name: down_sum, op: all_reduce, size: 128 MiB, after: down}
    - {name: residual, op: add, rows: 8192, cols: 8192, after: [out_sum, down_sum]}
