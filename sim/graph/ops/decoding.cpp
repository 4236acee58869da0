// The two operators that only generation has: adding to the cache, and choosing the next token.

#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

/// The cache is [tokens, heads, width]. Ranks that outnumber its heads each hold a copy of one.
void shard_cache_write(Sharder& s) {
  if (s.input(0).split.kind == Split::Kind::features) {
    Sharder::cut(s.output(), s.input(0).split);
  } else {
    sharding::replicate(s);
  }
  if (s.mesh().context != ContextMethod::all_to_all) return;
  Tensor& cache = s.output();
  const double ranks = real(s.mesh().cp);
  const double heads = cache.axis(1).factor;
  cache.axis(0).factor *= ranks * std::ceil(heads / ranks) / heads;
}

}  // namespace

const OperatorKind ops::cache_write{
    .name = "cache_write", .shard = shard_cache_write, .work = [](const Graph&, const Node& node) {
      return VectorWork{.kind = VectorKind::copy, .over = node.outputs[0]};
    }};

// It scales the whole vocabulary's logits before it draws from them.
const OperatorKind ops::sample{
    .name = "sample", .shard = sharding::replicate, .work = [](const Graph&, const Node& node) {
      return VectorWork{
          .kind = VectorKind::cast, .over = node.inputs[0], .instructions = 2, .extra_writes = 1};
    }};

}  // namespace ridgesim
