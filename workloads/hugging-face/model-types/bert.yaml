# BERT. A dense layer comes before every head but one that labels each token.
like: [classic-block, no-cross-attention]
reads:
  {vocab_size: 30522, hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 12,
   num_attention_heads: 12, max_position_embeddings: 512, is_decoder: false}
ignores: [type_vocab_size, position_embedding_type, directionality, "pooler_*"]
model:
  architecture: "not is_decoder and 'encoder' or nil"
  positions: max_position_embeddings
  head_transform: not per_token
notes:
  "the pooler, which predicts the next sentence, is left out": "ends(architecture, 'ForPreTraining')"
modules:
  query: [attention.self.query]
  key: [attention.self.key]
  value: [attention.self.value]
  attention_out: [attention.output.dense]
  mlp_up: [intermediate.dense]
  mlp_down: [output.dense]
