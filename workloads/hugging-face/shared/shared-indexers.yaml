# Layers that reuse an earlier layer's pick of keys, given as a list, a pattern or a period.
reads:
  {indexer_types: null, index_topk_pattern: null, index_topk_freq: 1, index_skip_topk_offset: 2}
ignores: [index_share_for_mtp_iteration]
let:
  indexers:
    "indexer_types or is_list(index_topk_pattern) and index_topk_pattern or index_topk_pattern and
     letters(index_topk_pattern)"
  on_period: "max(layer - index_skip_topk_offset + 1, 0) % max(index_topk_freq or 1, 1) == 0"
  indexer:
    "choose(need(indexers, layer), {full = 'own', F = 'own', shared = 'shared', S = 'shared'}) or
     on_period and 'own' or 'shared'"
layers:
  by_layer.shares_index: "mixer == 'sparse' and indexer == 'shared' or nil"
