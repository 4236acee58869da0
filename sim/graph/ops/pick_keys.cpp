// An indexer's choice of keys for sparse attention. It scores every earlier key [sequences, 1,
// keys, width] with each head of the queries [sequences, heads, length, width], adds up the heads,
// and keeps the best for each query. No gradient passes through a choice.

#include <utility>

#include "graph/mask.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

/// All of a query's heads must agree on its keys, so each tensor rank makes the whole choice.
void shard_pick_keys(Sharder& s) {
  sharding::replicate(s);
  if (s.mesh().cp == 1) return;
  const double ranks = real(s.mesh().cp);
  const Exchange gather{MeshAxis::context, CollectiveOp::all_gather};
  Node& node = s.node();
  if (s.input(0).axis(2).symbol == Symbol::decode_len) {
    s.exchange_output("cp_picks", gather, s.graph().like(node.outputs[0]));
    node.keys.mask.causal = false;
    return;
  }
  Tensor all_keys = s.graph().like(node.inputs[1]);
  all_keys.axis(2).factor *= ranks;
  node.inputs[1] = s.exchange("cp_index_keys", gather, {node.inputs[1]}, {all_keys}).front();
  node.keys.mask.ring = ranks;
}

void bind_pick_keys(const Binding& b, Works& works) {
  const Tensor& q = b.operand(0);
  const Tensor& k = b.operand(1);
  const double batch = q.rows(3, b.sizes);
  if (batch == 0) return;
  Attention scores = pooled(b.node.keys.mask, batch, q.axis(2).at(b.sizes), k.axis(2).at(b.sizes));
  scores.kv_len = std::exchange(scores.window, 0);
  scores.heads = q.axis(1).factor;
  scores.qk_dim = q.axis(3).factor;
  scores.v_dim = 0;
  scores.dtype = b.node.keys.dtype;
  scores.kv_dtype = k.type;
  const Flops needed = product_flops(scores) * b.node.useful;
  works.push_back({scores, needed, needed});

  // The summed scores go through memory in fp32. A radix selection makes a histogram of each row
  // and then filters it, and its further rounds see too few scores to count.
  constexpr VectorRecipe selection{.reads = 2, .writes = 1, .instructions = 8, .reductions = 2};
  works.push_back({VectorOp{.kind = VectorKind::softmax,
                            .rows = std::max(1.0, scores.batch * scores.q_len),
                            .cols = scores.kv_len,
                            .dtype = DType::fp32,
                            .output_dtype = DType::fp32,
                            .recipe = selection}});
}

}  // namespace

const OperatorKind ops::pick_keys{
    .name = "pick_keys", .shard = shard_pick_keys, .bind = bind_pick_keys};

}  // namespace ridgesim
