# The language model of Llama 4. A layer with rotary positions attends within fixed chunks, and
# no_rope_layers has a 1 for each such layer.
like: [decoder, routed-experts]
reads:
  {vocab_size: 202048, hidden_size: 5120, intermediate_size: 8192, num_hidden_layers: 48,
   num_attention_heads: 40, num_key_value_heads: 8, max_position_embeddings: 131072, head_dim: 128,
   use_qk_norm: true, intermediate_size_mlp: 16384, n_routed_experts: 16, num_experts_per_tok: 1,
   moe_layers: null, interleave_moe_layer_step: 1, attention_chunk_size: 8192, no_rope_layers: null,
   no_rope_layer_interval: 4}
ignores: [attn_temperature_tuning, floor_scale, attn_scale, sliding_window]
let:
  kinds: "{full_attention = 'attention', chunked_attention = 'window'}"
  rotary:
    "count(no_rope_layers) > 0 and need(no_rope_layers, layer) ~= 0 or count(no_rope_layers) == 0
     and (layer + 1) % max(no_rope_layer_interval, 1) ~= 0"
  usual_mixer: "windowed and (rotary and 'window' or 'attention') or nil"
  has_experts:
    "has(moe_layers, layer) or not moe_layers and (layer + 1) % max(interleave_moe_layer_step, 1) ==
     0"
model:
  ffn: intermediate_size_mlp
  expert_ffn: "routed and intermediate_size or nil"
  shared_experts: "routed and 1 or nil"
  window: attention_chunk_size
  chunked_window: attention_chunk_size ~= nil
