# OPT, whose embedding may be narrower than its layers.
like: [classic-block]
reads:
  {vocab_size: 50272, hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 12,
   num_attention_heads: 12, max_position_embeddings: 2048, word_embed_proj_dim: null,
   enable_bias: true}
ignores: [do_layer_norm_before, layer_norm_elementwise_affine]
model:
  bias: enable_bias
  positions: max_position_embeddings
  embedding_width: "word_embed_proj_dim ~= hidden_size and word_embed_proj_dim or nil"
modules:
  attention_out: [self_attn.out_proj]
  mlp_up: [fc1]
  mlp_down: [fc2]
