#include "workload/model.hpp"

namespace ridgesim {
namespace {

template <NamedEnum E>
std::vector<E> pattern_of(const std::string& text, const char* key) {
  std::vector<E> pattern;
  for (const std::string& word : layer_items(text)) {
    E value{};
    FieldTable table;
    Fields(table).choice(key, value, "").set(word);
    pattern.push_back(value);
  }
  return pattern;
}

}  // namespace

std::vector<Mixer> parse_mixers(const std::string& text) {
  return pattern_of<Mixer>(text, "model.mixers");
}

std::vector<FeedForward> parse_feed_forwards(const std::string& text) {
  return pattern_of<FeedForward>(text, "model.feed_forwards");
}

void declare(const Fields& f, Model& model) {
  f.value("name", model.name, "Name to show");
  f.value("source", model.source, "Where the shape comes from");
  f.value("note", model.note, "What the description leaves out; it is repeated as a warning");
  f.choice("architecture", model.architecture, "Causal decoder, bidirectional encoder, or both");
  f.number("layers", model.layers, 1, 1e4, "Layers; in an encoder-decoder, the decoder's")
      .required();
  f.number("encoder_layers", model.encoder_layers, 0, 1e4,
           "The encoder's layers in an encoder-decoder");
  f.number("hidden", model.hidden, 1, widest_layer, "Width of the residual stream").required();
  f.number("heads", model.heads, 1, 1e5, "Query heads").required();
  f.number("kv_heads", model.kv_heads, 0, 1e5, "Key and value heads; 0 for one a query head");
  f.number("head_dim", model.head_dim, 0, 1e5, "Width of a head; 0 for hidden / heads");
  f.number("value_dim", model.value_dim, 0, 1e5, "Width of a head's value; 0 for head_dim");
  f.number("ffn", model.ffn, 0, widest_layer, "Inner width of a dense MLP; 0 for 4 x hidden");
  f.number("vocab", model.vocab, 1, 1e8, "Tokens in the vocabulary, or classes").required();
  f.number("embedding_width", model.embedding_width, 0, widest_layer,
           "Width of the embedding and head, if they are projected to and from hidden; 0 if not");
  f.choice("mlp", model.mlp,
           "swiglu stands for any gated MLP of three matrices, gelu for any of two");
  f.choice("norm", model.norm, "Kind of norm");
  f.value("tied_embeddings", model.tied_embeddings, "The head shares the embedding's matrix");
  f.value("rope", model.rope, "Queries and keys are rotated by position");
  f.number("positions", model.positions, 0, 1e8, "Rows of a learned position table");
  f.number("context", model.context, 0, 1e9,
           "Longest sequence that the model was built for; 0 if unknown");
  f.number("patch_features", model.patch_features, 0, widest_layer,
           "Values in an image patch, which is projected in place of a token's lookup");
  f.choice("head", model.head,
           "It gives tokens, a class for each sequence or each token, or with none an embedding");
  f.number("labels", model.labels, 1, 1e8, "Classes of a head that gives labels");
  f.value("head_transform", model.head_transform, "A dense layer comes before the head");
  f.value("bias", model.bias, "Projections have biases");
  f.value("qkv_bias", model.qkv_bias, "Those to queries, keys and values have, even if not all do");
  f.value("out_bias", model.out_bias, "The same for attention's output");
  f.value("mlp_bias", model.mlp_bias, "The same for MLPs and experts");
  f.value("qk_norm", model.qk_norm, "Queries and keys are normalised");
  f.value("post_norms", model.post_norms,
          "The outputs of attention and the MLP are normalised too");
  f.value("parallel_block", model.parallel_block,
          "Attention and the MLP read the same input and share one reduction");
  f.value("attention_gate", model.attention_gate,
          "A projected gate multiplies the output of attention");
  f.value("head_gate", model.head_gate, "The same with one gate for each head");
  f.number("residual_rank", model.residual_rank, 0, widest_layer,
           "Rank of a linear branch beside each mixer (LAuReL); 0 for none");
  f.number("window", model.window, 0, 1e9, "Tokens that a window layer sees");
  f.value("chunked_window", model.chunked_window, "Windows are fixed chunks, and do not slide");
  f.value("mixers", model.mixers,
          "Repeating list of attention, window, sparse, recurrent and none, in which window*5 "
          "is five; by default window if there is one");
  f.value("feed_forwards", model.feed_forwards,
          "Repeating list of dense, experts and none; by default experts if there are any");
  f.number("experts", model.experts, 0, 1e6, "Routed experts in a layer");
  f.number("top_k", model.top_k, 0, 1e6, "Routed experts that each token uses");
  f.number("expert_ffn", model.expert_ffn, 0, widest_layer, "Inner width of an expert; 0 for ffn");
  f.number("expert_hidden", model.expert_hidden, 0, widest_layer,
           "Width to which tokens are projected for latent experts; 0 if they take hidden");
  f.number("shared_experts", model.shared_experts, 0, 1e3, "Experts that every token uses");
  f.number("shared_ffn", model.shared_ffn, 0, widest_layer,
           "Their inner width together; 0 for shared_experts x expert_ffn");
  f.number("dense_layers", model.dense_layers, 0, 1e4,
           "First layers that have a dense MLP in place of experts");
  declare(f / "latent", model.latent);
  declare(f / "recurrent", model.recurrent);
  declare(f / "index", model.index);
  declare(f / "compressed", model.compressed);
  declare(f / "by_layer", model.by_layer);
  declare(f / "streams", model.streams);
  declare(f / "layer_inputs", model.layer_inputs);
  declare(f / "prediction", model.prediction);
  declare(f / "speech", model.speech);
  declare(f / "vision", model.vision);
  declare(f / "audio", model.audio);
  f.choice("weight_dtype", model.weight_dtype,
           "Type in which the checkpoint is quantised, the default for inference");
  f.value("only_experts_quantised", model.only_experts_quantised,
          "That type applies to the routed experts alone");
  f.quantity("scale_bits", model.scale_bits, 0, 16, "bit",
             "What scales and zero points add to each such weight; 0 for the type's usual");
  f.choice("compute_dtype", model.compute_dtype,
           "What the products with those weights compute in; auto is fp8 for fp8, or else 16 bits");
  f.choice("kv_dtype", model.kv_dtype, "Type of the checkpoint's cache, the default for inference");
  declare(f / "stored", model.stored);
}

StoredFormat stored_format(const Model& model, Matrix matrix, Count layer) {
  if (layer == unquantised_layer) return {};
  for (std::optional<Matrix> own = matrix; own; own = group_of(*own)) {
    if (const auto format = at_layer(model.stored[*own].value(), layer)) return *format;
  }
  const Matrix covered = model.only_experts_quantised ? Matrix::experts : Matrix::layers;
  if (!model.weight_dtype || !belongs_to(matrix, covered)) return {};
  const DType type = *model.weight_dtype;
  const DType compute = model.compute_dtype.value_or(type == DType::fp8 ? type : DType::bf16);
  const bool narrows = bits(compute) < 16 && bits(compute) >= bits(type);
  return {type, model.scale_bits.positive() ? bits(type) + 8 * model.scale_bits.value : 0,
          narrows ? std::optional(compute) : std::nullopt};
}

}  // namespace ridgesim
