# ModernBERT, with a gated MLP, rotary positions and windows in two layers of three.
like: [transformer]
reads:
  {vocab_size: 50368, hidden_size: 768, intermediate_size: 1152, num_hidden_layers: 22,
   num_attention_heads: 12, max_position_embeddings: 8192, tie_word_embeddings: true,
   local_attention: 128, global_attn_every_n_layers: 3, attention_bias: false, mlp_bias: false}
ignores:
  [norm_bias, decoder_bias, "classifier_*", deterministic_flash_attn, "sparse_pred*",
   position_embedding_type, reference_compile, repad_logits_with_grad]
let:
  usual_mixer: "layer % max(global_attn_every_n_layers, 1) == 0 and 'attention' or 'window'"
model:
  architecture: "'encoder'"
  mlp: "'swiglu'"
  norm: "'layernorm'"
  window: local_attention
  qkv_bias: attention_bias
  out_bias: attention_bias
  mlp_bias: mlp_bias
  head_transform: not bare
modules:
  query: [attn.Wqkv]
  key: [attn.Wqkv]
  value: [attn.Wqkv]
  attention_out: [attn.Wo]
  mlp_up: [mlp.Wi]
  mlp_down: [mlp.Wo]
