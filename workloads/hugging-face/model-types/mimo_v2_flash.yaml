# MiMo-V2-Flash, whose window layers have their own heads. In hybrid_layer_pattern, 1 is a window.
like: [decoder, routed-experts, prediction-layers]
reads:
  {vocab_size: 152576, hidden_size: 4096, intermediate_size: 16384, num_hidden_layers: 48,
   num_attention_heads: 64, num_key_value_heads: 4, max_position_embeddings: 131072, head_dim: 192,
   v_head_dim: 128, sliding_window: 129, sliding_window_size: null, hybrid_layer_pattern: null,
   swa_num_attention_heads: null, swa_num_key_value_heads: null, swa_head_dim: null,
   swa_v_head_dim: null, n_routed_experts: 256, num_experts_per_tok: 8, moe_intermediate_size: 2048,
   n_shared_experts: null, moe_layer_freq: null, mlp_layer_types: null}
ignores:
  [attention_chunk_size, attention_value_scale, "add_*_attention_sink_bias",
   attention_projection_layout]
let:
  usual_mixer:
    "choose(need(hybrid_layer_pattern, layer), {[0] = 'attention', [1] = 'window'}) or (layer == 0
     or layer % 6 == 5) and 'attention' or 'window'"
  slides: "mixer == 'window'"
  has_experts: "moe_layer_freq and frequent or not moe_layer_freq and layer > 0"
model:
  value_dim: v_head_dim
  window: sliding_window_size or sliding_window
  out_bias: null
  prediction.mixer: "predicts and 'window' or nil"
  prediction.feed_forward: "predicts and 'dense' or nil"
layers:
  by_layer.heads:
    "slides and swa_num_attention_heads ~= num_attention_heads and swa_num_attention_heads or nil"
  by_layer.kv_heads: "slides and (swa_num_key_value_heads or 2 * num_key_value_heads) or nil"
  by_layer.head_dim: "slides and swa_head_dim ~= head_dim and swa_head_dim or nil"
  by_layer.value_dim: "slides and swa_v_head_dim ~= v_head_dim and swa_v_head_dim or nil"
