#include "workload/model_parts.hpp"

namespace ridgesim {

void declare(const Fields& f, LatentAttention& latent) {
  f.number("q_rank", latent.q_rank, 0, widest_layer,
           "Width of the compressed query; 0 if queries are not compressed");
  f.number("kv_rank", latent.kv_rank, 0, widest_layer,
           "Width of the compressed key and value; 0 for ordinary attention");
  f.number("nope_dim", latent.nope_dim, 1, widest_layer, "Width of a key's part without position");
  f.number("rope_dim", latent.rope_dim, 0, widest_layer, "Width of a key's rotary part");
  f.number("v_dim", latent.v_dim, 1, widest_layer, "Width of a value");
}

void declare(const Fields& f, Recurrence& recurrent) {
  f.number("heads", recurrent.heads, 0, widest_layer,
           "Heads of a recurrent (Mamba-2 or linear-attention) layer");
  f.number("head_dim", recurrent.head_dim, 1, widest_layer, "Width of a head's values");
  f.number("state", recurrent.state, 1, widest_layer,
           "State for each value, or the width of a key");
  f.number("groups", recurrent.groups, 1, widest_layer,
           "Sets of keys and queries that the heads share");
  f.number("conv", recurrent.conv, 1, 1024, "Length of the short convolution; 1 for none");
  f.number("gates", recurrent.gates, 0, 16, "Scalar gates projected for each head");
  f.number("gate_rank", recurrent.gate_rank, 0, widest_layer,
           "Rank of the output gate and of a decay for each key channel; 0 for a full gate");
  f.choice("state_dtype", recurrent.state_dtype, "What a sequence's state is stored in");
}

void declare(const Fields& f, KeyIndex& index) {
  f.number("heads", index.heads, 0, 1e5, "Heads with which a sparse layer's indexer scores keys");
  f.number("dim", index.dim, 1, 1e5, "Width of those heads, and of a cached index key");
  f.number("keys", index.keys, 1, 1e9, "Cached entries that it picks for each query");
  f.number("pool", index.pool, 1, 1e5, "Tokens that a learned gate pools in one index key");
  f.value("weighted", index.weighted, "A projection of the token weighs the heads' scores");
  f.choice(
      "key_dtype", index.key_dtype,
      "What index keys are stored in, with a scale if it has 8 bits; auto is the cache's type");
}

void declare(const Fields& f, CompressedAttention& compressed) {
  f.number("q_rank", compressed.q_rank, 0, widest_layer,
           "Width of the query before its heads, in attention to a compressed cache; 0 for none");
  f.number("out_rank", compressed.out_rank, 1, widest_layer,
           "Width to which each group of heads is first projected");
  f.number("out_groups", compressed.out_groups, 1, 1e5, "Those groups");
}

void declare(const Fields& f, Streams& streams) {
  f.number("count", streams.count, 1, 64, "Residual streams, each as wide as hidden");
  f.choice("mixing", streams.mixing,
           "They are mixed around each branch (hyper-connections) or each layer (AltUp)");
}

void declare(const Fields& f, LayerInputs& inputs) {
  f.number("width", inputs.width, 0, widest_layer,
           "Width of an embedding of the token that each layer has for itself; 0 for none");
  f.number("vocab", inputs.vocab, 0, 1e8, "Rows of its table; 0 for vocab");
}

void declare(const Fields& f, PredictionLayers& prediction) {
  f.number("layers", prediction.layers, 0, 64,
           "Multi-token prediction layers, which are trained, and which draft in serving");
  f.choice("mixer", prediction.mixer, "Their mixer; auto is the last layer's that attends");
  f.choice("feed_forward", prediction.feed_forward,
           "Their feed-forward; auto is the last layer's that has one");
  f.value("quantised", prediction.quantised,
          "They are stored as the last layer is, and not in 16 bits");
}

void declare(const Fields& f, Speech& speech) {
  f.number("bands", speech.bands, 0, 1e5,
           "Mel bands, if an encoder-decoder hears audio through two convolutions; 0 for text");
  f.number("positions", speech.positions, 1, 1e8, "The fixed length that its encoder then sees");
}

void declare(const Fields& f, LayerLists& lists) {
  constexpr EnumMap<LayerKey, std::string_view> help{{
      "Repeating list of each layer's query heads, in which auto is the model's own",
      "The same for its key and value heads",
      "The same for the width of a head",
      "The same for the width of a value",
      "The same for the inner width of a dense MLP",
      "The same for the inner width of the shared experts",
      "The same for latent.nope_dim",
      "The same for latent.rope_dim",
      "Tokens that compressed attention pools in one cached entry; 0 for only the window",
      "Whether a layer attends to an earlier layer's cache, and makes none",
      "Whether a sparse layer uses an earlier layer's pick of keys, and has no indexer",
      "Whether its values come from its keys' projection",
  }};
  for (const LayerKey key : all<LayerKey>()) f.value(name(key), lists[key], help[key]);
}

}  // namespace ridgesim
