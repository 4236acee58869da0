# A decoder in Llama's mould, with a gated MLP, RMSNorm and rotary positions.
like: [transformer]
reads: {attention_bias: false, mlp_bias: false, use_qk_norm: null, is_causal: true}
model:
  architecture: "is_causal == false and 'encoder' or nil"
  mlp: "'swiglu'"
  qkv_bias: attention_bias
  out_bias: attention_bias
  mlp_bias: mlp_bias
  qk_norm: use_qk_norm
