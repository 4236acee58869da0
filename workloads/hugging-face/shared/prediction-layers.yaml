# Multi-token prediction modules, which follow the last layer in the checkpoint.
reads: {num_nextn_predict_layers: null}
aliases: {num_mtp_layers: num_nextn_predict_layers}
let:
  predicts: "(num_nextn_predict_layers or 0) > 0"
model:
  prediction.layers: num_nextn_predict_layers
