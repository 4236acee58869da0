# Qwen3.5's tower, which is Qwen3-VL's with a single merger.
like: [qwen3-vl-tower]
ignores: [deepstack_visual_indexes]
model:
  vision.projector: "not parent.language_model_only and merger or nil"
