# Llama-Nemotron, whose search removed some branches and gave each MLP its own width. That width
# is two thirds of ffn_mult x hidden_size, rounded up to a multiple of 256.
like: [llama]
reads: {block_configs: null}
# The keys about sinks matter only with a window, which is refused.
within:
  block_configs:
    [no_op, replace_with_linear, window_length, n_heads_in_group, ffn_mult, sparsify, "*sink*"]
let:
  attention: "at(need(block_configs, layer), 'attention')"
  mlp: "at(need(block_configs, layer), 'ffn')"
layers:
  mixers:
    "choose(at(attention, 'no_op') and 'no_op' or at(attention, 'replace_with_linear') and
     'replace_with_linear' or at(attention, 'window_length') and 'window_length' or 'attention',
     {no_op = 'none', attention = 'attention'})"
  feed_forwards:
    "choose(at(mlp, 'no_op') and 'no_op' or at(mlp, 'replace_with_linear') and 'replace_with_linear'
     or 'mlp', {no_op = 'none', mlp = 'dense'})"
  by_layer.kv_heads:
    "at(attention, 'n_heads_in_group') and num_attention_heads // attention.n_heads_in_group"
  by_layer.ffn:
    "at(mlp, 'ffn_mult') and (floor(2 * mlp.ffn_mult * hidden_size / 3) + 255) // 256 * 256"
