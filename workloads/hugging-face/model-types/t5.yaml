# T5. A checkpoint that says its head is untied has one of its own, though transformers would tie a
# model that it built afresh.
like: [transformer]
reads:
  {vocab_size: 32128, hidden_size: 512, intermediate_size: 2048, num_hidden_layers: 6,
   num_attention_heads: 8, head_dim: 64, tie_word_embeddings: true, num_decoder_layers: null,
   feed_forward_proj: relu, is_gated_act: false}
ignores: ["relative_attention_*", dense_act_fn, scale_decoder_outputs]
let:
  encoder_only: "ends(architecture, 'EncoderModel') or ends(architecture, 'ForTokenClassification')"
  bare: "ends(architecture, 'EncoderModel')"
model:
  architecture: "encoder_only and 'encoder' or 'encoder-decoder'"
  layers: "not encoder_only and num_decoder_layers or num_hidden_layers"
  encoder_layers: "not encoder_only and num_hidden_layers or nil"
  mlp: "(is_gated_act or starts(feed_forward_proj, 'gated')) and 'swiglu' or 'gelu'"
  rope: false
  context: null
refuses:
  architectures:
    when: "task and not encoder_only"
    why: "a head of labels on an encoder-decoder cannot be read; import the model through PyTorch"
