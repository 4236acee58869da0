// softmax(q k') v, with q [..., heads, q_len, d], k [..., kv_heads, kv_len, d] and v likewise. A
// fourth input is a bias on the scores.

#include <fmt/format.h>

#include <algorithm>

#include "graph/mask.hpp"
#include "graph/product.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

constexpr int head_axis = -3;
constexpr int length_axis = -2;

std::string check_attention(const Graph& graph, const Node& node) {
  const Tensor& q = graph[node.inputs[0]];
  const Tensor& k = graph[node.inputs[1]];
  const Tensor& v = graph[node.inputs[2]];
  const Tensor& out = graph[node.outputs[0]];
  if (std::min({q.rank(), k.rank(), v.rank(), out.rank()}) < 3)
    return "needs q, k, v and itself to be [..., heads, length, width]";
  if (q.axis(-1).factor != k.axis(-1).factor ||
      k.axis(length_axis).factor != v.axis(length_axis).factor ||
      std::fmod(q.axis(head_axis).factor, k.axis(head_axis).factor) != 0 ||
      out.axis(length_axis).factor != q.axis(length_axis).factor ||
      out.axis(head_axis).factor != q.axis(head_axis).factor ||
      out.axis(-1).factor != v.axis(-1).factor)
    return fmt::format("does not follow from q {}, k {} and v {}", shape_text(q), shape_text(k),
                       shape_text(v));
  if (node.keys.mask.causal && k.axis(length_axis).factor < q.axis(length_axis).factor)
    return "has fewer keys than queries; count the new tokens among the keys, or set causal to "
           "false";
  return "";
}

/// Key and value heads are copied where the ranks outnumber them.
void share_heads(Sharder& s) {
  for (std::size_t index = 0; index < 3; ++index) {
    const int axis = s.input(index).rank() + head_axis;
    const Split held = s.input(index).split;
    if (held.kind == Split::Kind::features && held.axis == axis) continue;
    s.make_whole(index);
    s.take_part(index, {Split::Kind::features, axis, s.share_of(s.input(index).axis(axis).factor)});
  }
  const double share = s.input(0).split.share;
  Sharder::cut(s.output(), {Split::Kind::features, s.output().rank() + head_axis, share});
  s.does(share);
}

Tensor with_whole_length(Tensor tensor, double ranks) {
  tensor.axis(length_axis).factor *= ranks;
  return tensor;
}

void pass_keys_round(Sharder& s, double ranks) {
  Graph& graph = s.graph();
  Ids& inputs = s.node().inputs;
  const double chunks = s.mesh().overlaps_context ? 2 * ranks : 1;
  // A rank holds the block that it attends over and the one that is arriving.
  const auto passing = [&](TensorId id) {
    Tensor tensor = with_whole_length(graph.like(id), ranks);
    tensor.resident = 2 / ranks;
    return tensor;
  };
  const Ids whole =
      s.exchange("cp_keys",
                 {.axis = MeshAxis::context,
                  .op = CollectiveOp::all_gather,
                  .gradient = CollectiveOp::reduce_scatter,
                  .chunks = chunks,
                  .gradient_chunks = chunks,
                  .window = s.node().keys.mask.pool > 0 ? 0 : s.node().keys.mask.window,
                  .repeated = true},
                 {inputs[1], inputs[2]}, {passing(inputs[1]), passing(inputs[2])});
  inputs[1] = whole[0];
  inputs[2] = whole[1];
  s.node().keys.mask.ring = ranks;
}

/// In decode the cache is far larger than the queries, so they go to it. Each rank attends over
/// its own keys, and the partial results are merged.
void pass_queries_round(Sharder& s, double ranks) {
  Graph& graph = s.graph();
  Node& node = s.node();
  node.inputs[0] = s.exchange("cp_queries", {MeshAxis::context, CollectiveOp::all_gather},
                              {node.inputs[0]}, {graph.like(node.inputs[0])})
                       .front();
  s.exchange_output("cp_merge", {MeshAxis::context, CollectiveOp::reduce_scatter},
                    graph.like(node.outputs[0]));
  node.keys.mask.window /= ranks;
  node.keys.mask.picked /= ranks;
  node.keys.mask.causal = false;
}

/// Each rank gets whole sequences for some of the heads. In decode the cache is held so already.
void exchange_heads(Sharder& s, double ranks, bool decodes) {
  Graph& graph = s.graph();
  Node& node = s.node();
  const auto by_heads = [&](TensorId id, bool lengthens) {
    Tensor tensor = with_whole_length(graph.like(id), lengthens ? ranks : 1);
    tensor.axis(head_axis).factor = std::ceil(tensor.axis(head_axis).factor / ranks);
    return tensor;
  };
  const Exchange swap{MeshAxis::context, CollectiveOp::all_to_all, CollectiveOp::all_to_all};
  Ids moved{node.inputs[0]};
  std::vector<Tensor> arrived{by_heads(node.inputs[0], !decodes)};
  for (const std::size_t index : {1U, 2U}) {
    const Tensor own = by_heads(node.inputs[index], true);
    if (decodes) {
      node.inputs[index] = graph.apply(ops::arrange, "", {node.inputs[index]}, own);
    } else {
      moved.push_back(node.inputs[index]);
      arrived.push_back(own);
    }
  }
  const Ids made = s.exchange("cp_heads", swap, moved, arrived);
  std::copy(made.begin(), made.end(), node.inputs.begin());
  s.exchange_output("cp_tokens", swap, by_heads(node.outputs[0], !decodes));
}

void shard_attention(Sharder& s) {
  if (s.mesh().tp > 1) share_heads(s);
  // Context ranks share out whole images and clips.
  if (s.mesh().cp == 1 || s.input(0).axis(0).symbol == Symbol::media) return;
  const double ranks = real(s.mesh().cp);
  const bool decodes = s.input(0).axis(length_axis).symbol == Symbol::decode_len;
  if (s.mesh().context == ContextMethod::all_to_all) {
    exchange_heads(s, ranks, decodes);
  } else if (decodes) {
    pass_queries_round(s, ranks);
  } else {
    pass_keys_round(s, ranks);
  }
}

/// Without a fused kernel, the whole matrix of scores goes through memory.
void expand_attention(Graph& graph, const Node& node, const Fusion& fusion) {
  if (fusion.attention) {
    // Latent attention's queries and keys each come in a rotated part and a plain one.
    Node own = node;
    const bool in_parts =
        graph[node.inputs[0]].axis(-1).factor > graph[node.inputs[2]].axis(-1).factor &&
        !node.keys.values_in_keys;
    for (std::size_t index = 0; in_parts && !fusion.layout && index < 3; ++index) {
      const TensorId id = node.inputs[index];
      if (graph[id].resident == 1)
        own.inputs[index] =
            graph.apply(ops::copy, "join_heads", {id}, graph.like(id), {}, node.tag);
    }
    graph.nodes.push_back(own);
    return;
  }
  const TensorId out = node.outputs[0];
  const auto multiply = [&](const char* name, const Ids& inputs, const Tensor& result, int scores) {
    const TensorId id =
        graph.apply(ops::matmul, name, inputs, result,
                    {.dtype = node.keys.dtype, .axes = {scores}, .mask = node.keys.mask}, node.tag);
    graph.nodes.back().useful = node.useful;
    return id;
  };
  Tensor scores = graph.like(out);
  scores.axis(-1) = graph[node.inputs[1]].axis(length_axis);
  Ids reads{multiply("attention_scores", {node.inputs[0], node.inputs[1]}, scores, 1)};
  if (node.inputs.size() > 3) reads.push_back(node.inputs[3]);
  TensorId weights =
      graph.apply(ops::softmax, "softmax", reads, scores, {.axes = {scores.rank() - 1}}, node.tag);
  if (node.keys.training) {
    const Node dropout{.op = &ops::elementwise,
                       .name = "attention_dropout",
                       .inputs = {weights},
                       .outputs = {graph.add(scores)},
                       .keys = {.function = Pointwise::dropout},
                       .tag = node.tag};
    ops::elementwise.expand(graph, dropout, fusion);
    weights = dropout.outputs[0];
  }
  const TensorId mixed =
      multiply("attention_values", {weights, node.inputs[2]}, graph.like(out), 0);
  graph.append(ops::copy, "transpose", {mixed}, {out});
}

void differentiate_attention(Backward& b) {
  Ids reads = b.incoming();
  for (const TensorId id : Ids(b.node().inputs)) reads.push_back(b.saved(id));
  reads.push_back(b.node().outputs[0]);
  b.emit(Form::input_gradient, reads, b.wanted_gradients());
}

void bind_attention(const Binding& b, Works& works) {
  const Tensor& q = b.operand(0);
  const Tensor& k = b.operand(1);
  const double batch = q.rows(3, b.sizes);
  if (batch == 0) return;
  const Mask& mask = b.node.keys.mask;
  const double queries = q.axis(length_axis).at(b.sizes);
  const double keys = k.axis(length_axis).at(b.sizes);
  Attention a = mask.pool > 0 ? pooled(mask, batch, queries, keys)
                              : masked(mask, batch, queries, std::max(1.0, keys));
  a.heads = q.axis(head_axis).factor;
  a.kv_heads = k.axis(head_axis).factor;
  a.qk_dim = q.axis(-1).factor;
  a.v_dim = b.operand(2).axis(-1).factor;
  a.dtype = b.node.keys.dtype;
  a.kv_dtype = k.type;
  a.values_in_keys = b.node.keys.values_in_keys;
  a.backward = b.node.form != Form::forward;
  const Flops needed = product_flops(a) * b.node.useful;
  works.push_back({a, needed, needed * (a.q_len * reach_of(a) / attended_pairs(a))});
}

}  // namespace

const OperatorKind ops::attention{.name = "attention",
                                  .keys = "causal window",
                                  .least_inputs = 3,
                                  .most_inputs = 4,
                                  .check = check_attention,
                                  .shard = shard_attention,
                                  .expand = expand_attention,
                                  .differentiate = differentiate_attention,
                                  .bind = bind_attention};

}  // namespace ridgesim
