# Step-3.7 with its vision tower.
like: [wrapper]
reads: {vision_config: {}}
parts: {text_config: step3p5, vision_config: step-tower}
ignores:
  [projector_bias, understand_projector_stride, image_token_len, patch_token_len, "im_*_token",
   use_im_start_end, vision_select_layer]
