# What every stack of layers has, under Llama's names. Each family gives its own defaults. A family
# whose layers differ sets `usual_mixer`, the mixer of a layer where layer_types is absent.
like: [task-head]
reads:
  {vocab_size: null, hidden_size: null, intermediate_size: null, num_hidden_layers: null,
   num_attention_heads: null, num_key_value_heads: null, max_position_embeddings: null,
   head_dim: null, tie_word_embeddings: false, layer_types: null, sliding_window: null}
aliases:
  {n_layer: num_hidden_layers, n_layers: num_hidden_layers, num_layers: num_hidden_layers,
   n_embd: hidden_size, n_embed: hidden_size, d_model: hidden_size, n_head: num_attention_heads,
   n_heads: num_attention_heads, num_heads: num_attention_heads, num_kv_heads: num_key_value_heads,
   attention_head_dim: head_dim, d_kv: head_dim, ffn_dim: intermediate_size,
   ffn_hidden_size: intermediate_size, n_inner: intermediate_size, d_ff: intermediate_size,
   n_positions: max_position_embeddings, max_seq_len: max_position_embeddings}
let:
  uneven:
    "hidden_size and (num_attention_heads or 0) > 0 and hidden_size % num_attention_heads ~= 0"
  kinds: "{full_attention = 'attention', attention = 'attention', sliding_attention = 'window'}"
  mixer: "choose(need(layer_types, layer), kinds) or usual_mixer"
  windowed: "(model.window or 0) > 0"
model:
  layers: num_hidden_layers
  hidden: hidden_size
  heads: num_attention_heads
  kv_heads: num_key_value_heads
  head_dim: "head_dim or uneven and hidden_size // num_attention_heads or nil"
  ffn: intermediate_size
  vocab: vocab_size
  tied_embeddings: tie_word_embeddings
  context: max_position_embeddings
  window: sliding_window
layers:
  mixers: mixer
