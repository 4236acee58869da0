# One projection of large patches, in place of a vision tower.
reads:
  {patch_size: 16, pooling_kernel_size: 3, mm_embed_dim: 3840, mm_posemb_size: 1120,
   output_proj_dims: 3840, num_soft_tokens: 280}
ignores: [model_patch_size]
let: {patch: patch_size * pooling_kernel_size}
model:
  vision.layers: 0
  vision.hidden: mm_embed_dim
  vision.patch: patch
  vision.positions: 2 * mm_posemb_size
  vision.most_tokens: parent.vision_soft_tokens_per_image or num_soft_tokens
  vision.fixed_tokens: true
  vision.stem: "3 * patch * patch .. 'x' .. mm_embed_dim"
  vision.projector: "output_proj_dims .. 'x' .. model.hidden"
