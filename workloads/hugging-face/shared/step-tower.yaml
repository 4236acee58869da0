# Step's tower. Two convolutions of stride 2 follow its layers. The processor adds crops of a
# large image. They are smaller than the whole view, so vision.tiles cannot state them.
like: [vision-tower]
reads:
  {hidden_size: 1536, num_hidden_layers: 47, num_attention_heads: 16, image_size: 728,
   mlp_ratio: null}
aliases: {width: hidden_size, layers: num_hidden_layers, heads: num_attention_heads}
ignores:
  [intermediate_size, max_position_embeddings, layer_scale_init_value, ls_init_value, use_cls_token,
   ues_cls_token, "use_ln_*", use_abs_posemb, use_rope2d, pool_type, output_dim]
let: {merge: 16}
model:
  vision.ffn: floor(hidden_size * (mlp_ratio or 8960 / 1536))
  vision.side: side
  vision.positions: patches
  vision.projector:
    "{9 * width .. 'x' .. 2 * width .. '/4', 18 * width .. 'x' .. 4 * width .. per_token, 4 * width
     .. 'x' .. model.hidden .. per_token}"
notes:
  "an image's tokens leave out the extra crops that its processor adds for a large or long image":
    true
