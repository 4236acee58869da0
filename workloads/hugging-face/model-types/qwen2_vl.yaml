# Qwen2-VL. Older configs have the text keys at the root, and some have them in both places.
like: [wrapper]
reads: {vision_config: {}}
parts: {text_config: qwen2_vl_text, vision_config: qwen2-vl-tower}
# The copy at the root keeps its value where the text part has turned it off.
ignores: [sliding_window]
model:
  tied_embeddings: tie_word_embeddings or nil
