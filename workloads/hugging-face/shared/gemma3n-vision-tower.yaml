# Gemma 3n's MobileNet, which the config only names. Each token covers 48 pixels on a side.
reads: {hidden_size: 2048}
ignores: [architecture, do_pooling, model_args, label_names, num_classes, vocab_size, vocab_offset]
model:
  vision.layers: 0
  vision.hidden: hidden_size
  vision.patch: 48
  vision.side: "48 * floor(parent.vision_soft_tokens_per_image ^ 0.5)"
  vision.projector: "hidden_size .. 'x' .. model.hidden"
notes:
  "an image's tokens enter the prompt, but the time and weights of its MobileNet are left out": true
