# Nemotron-4 and Minitron, with LayerNorm and an MLP of two matrices.
like: [decoder]
reads:
  {vocab_size: 256000, hidden_size: 6144, intermediate_size: 24576, num_hidden_layers: 32,
   num_attention_heads: 48, max_position_embeddings: 4096}
aliases: {kv_channels: head_dim}
model: {mlp: "'gelu'", norm: "'layernorm'"}
