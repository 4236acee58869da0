# Gemma 3's SigLIP tower, whose patches are averaged down to a fixed number of tokens.
like: [vision-tower, siglip-head]
reads: {image_size: 224, patch_size: 16}
let:
  inner: intermediate_size
  merge: "max(patches // parent.mm_tokens_per_image, 1)"
model:
  vision.side: side
  vision.positions: patches
  vision.projector: "pooling_head .. width .. 'x' .. model.hidden .. per_token"
