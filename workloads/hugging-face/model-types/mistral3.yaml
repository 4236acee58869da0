# Mistral Small 3 and 4, Ministral 3 and their kin, with a Pixtral tower.
like: [wrapper]
reads:
  text_config:
    {vocab_size: 131072, hidden_size: 5120, intermediate_size: 32768, num_hidden_layers: 40,
     head_dim: 128, sliding_window: null}
  vision_config: {patch_size: 14, image_size: 1540}
  tie_word_embeddings: null
  spatial_merge_size: 2
  vision_feature_layer: -1
parts: {text_config: mistral, vision_config: pixtral-tower}
ignores: [multimodal_projector_bias]
model:
  tied_embeddings:
    "tie_word_embeddings == nil or choose(tie_word_embeddings, {[true] = true, [false] = false})"
notes:
  "its config has no tie_word_embeddings at its root, so the head is tied to the embedding, as in transformers. Set model.tied_embeddings=false for the separate head that some published checkpoints have":
    tie_word_embeddings == nil
