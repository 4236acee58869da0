# DeepSeek's sparse attention, in which an indexer picks the keys that each query sees.
reads: {index_n_heads: 64, index_head_dim: 128, index_topk: 2048}
let:
  kinds:
    "{indexed_attention = 'sparse', deepseek_sparse_attention = 'sparse', full_attention =
     'sparse'}"
  usual_mixer: "'sparse'"
model: {index.heads: index_n_heads, index.dim: index_head_dim, index.keys: index_topk}
