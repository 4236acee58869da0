# Kimi's MoonViT, at native resolution, under transformers' names or the publisher's.
like: [vision-tower]
reads:
  {hidden_size: 1152, intermediate_size: 4304, num_hidden_layers: 27, num_attention_heads: 16,
   pos_emb_height: 64, pos_emb_width: 64, merge_kernel_size: [2, 2], mm_hidden_size: null}
aliases:
  {vt_hidden_size: hidden_size, vt_intermediate_size: intermediate_size,
   vt_num_hidden_layers: num_hidden_layers, vt_num_attention_heads: num_attention_heads,
   init_pos_emb_height: pos_emb_height, init_pos_emb_width: pos_emb_width}
ignores:
  ["*pos_emb_time", pos_emb_type, merge_type, mm_projector_type, text_hidden_size, video_attn_type]
let:
  merge: "need(merge_kernel_size, 0) * need(merge_kernel_size, 1)"
  merged: "(mm_hidden_size or width) * merge"
model:
  vision.positions: pos_emb_height * pos_emb_width
  vision.projector:
    "{merged .. 'x' .. merged .. per_token, merged .. 'x' .. model.hidden .. per_token}"
  # Transformers' image processor allows 16,384 patches.
  vision.most_tokens: 16384 // merge
