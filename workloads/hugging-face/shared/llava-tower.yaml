# LLaVA's tower, which is CLIP, SigLIP or Pixtral. An absent key takes that tower's default.
like: [vision-tower, siglip-head]
reads:
  {model_type: clip_vision_model, hidden_size: null, intermediate_size: null,
   num_hidden_layers: null, num_attention_heads: null, patch_size: null, image_size: null}
ignores: [projection_dim, vocab_size, head_dim]
let:
  kind:
    "choose(model_type, {clip_vision_model = 'clip', siglip_vision_model = 'siglip', pixtral =
     'pixtral'})"
  pixtral: "kind == 'pixtral'"
  width: "hidden_size or pixtral and 1024 or 768"
  inner: "intermediate_size or pixtral and 4096 or 3072"
  patch: "patch_size or kind == 'clip' and 32 or 16"
  side: "image_size or pixtral and 1024 or 224"
  features:
    "width * (is_list(parent.vision_feature_layer) and count(parent.vision_feature_layer) or 1)"
model:
  vision.layers: "num_hidden_layers or pixtral and 24 or 12"
  vision.heads: "num_attention_heads or pixtral and 16 or 12"
  vision.ffn: inner
  vision.mlp: "pixtral and 'swiglu' or 'gelu'"
  vision.norm: "pixtral and 'rmsnorm' or 'layernorm'"
  vision.bias: not pixtral
  vision.side: "not pixtral and side or nil"
  vision.most_tokens: "pixtral and patches or nil"
  vision.positions: "kind == 'clip' and patches + 1 or kind == 'siglip' and patches or nil"
  vision.projector:
    "(kind == 'siglip' and pooling_head or '') .. features .. 'x' .. model.hidden .. ', ' ..
     model.hidden .. 'x' .. model.hidden"
