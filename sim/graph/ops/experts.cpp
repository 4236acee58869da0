// A mixture of experts. `routed_tokens` gives a rank the tokens that it routes, `sort` and
// `dispatch` make a row for each token and chosen expert, `experts` multiplies the rows by their
// experts' weights, and `combine` adds each token's rows.
//
// The ep x expert_tp ranks that hold one copy of the experts pool their tokens. Where those ranks
// are exactly a tensor group that already has every token, nothing need be exchanged: each runs its
// experts, and the sums meet in one all-reduce.

#include <algorithm>

#include "base/statistics.hpp"
#include "graph/product.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

bool in_place(const Mesh& mesh) {
  return !mesh.sequence_parallel && mesh.ep * mesh.expert_tp == mesh.tp;
}

/// The busiest rank's rows, over those of one replica's tokens.
double share_of_rows(Sharder& s) {
  ExpertRouting& routing = s.node().keys.routing;
  routing.ranks = real(s.mesh().ep);
  routing.skew = std::min(routing.skew, routing.ranks);
  return routing.skew * real(s.mesh().expert_tp) / real(s.mesh().tp);
}

Exchange token_exchange(Sharder& s, Exchange::Sorted sorted) {
  const bool several = s.node().keys.routing.experts > real(s.mesh().ep);
  return {.axis = MeshAxis::expert,
          .op = CollectiveOp::all_to_all,
          .gradient = CollectiveOp::all_to_all,
          .copies = s.node().keys.routing.top_k,
          .beside = s.mesh().overlaps_experts,
          .by_expert = several ? sorted : Exchange::Sorted::neither};
}

Tensor with_rows(Tensor tensor, double times) {
  tensor.axis(0).factor *= times;
  tensor.split = {Split::Kind::experts};
  return tensor;
}

/// A rank sends the rows of its own tokens, and its experts get a share of everyone's.
Tensor of_own_tokens(Tensor rows) {
  if (rows.axis(0).symbol == Symbol::routed) rows.axis(0).symbol = Symbol::tokens;
  return rows;
}

void shard_routed_tokens(Sharder& s) {
  s.finish_sum(0);
  if (in_place(s.mesh())) {
    s.share_among_ranks(0);
  } else if (!s.input(0).split.sliced()) {
    s.take_part(0, {Split::Kind::tokens, 0, 1 / real(s.mesh().tp)});
  }
  Sharder::cut(s.output(), s.input(0).split);
}

void shard_dispatch(Sharder& s) {
  const Mesh& mesh = s.mesh();
  s.output() = with_rows(s.output(), share_of_rows(s));
  if (in_place(mesh)) return;
  if (mesh.expert_tp > 1) {
    s.exchange_output(
        "expert_gather",
        {MeshAxis::expert_tensor, CollectiveOp::all_gather, CollectiveOp::reduce_scatter},
        with_rows(s.output(), 1 / real(mesh.expert_tp)));
  }
  if (mesh.ep > 1)
    s.exchange_output("ep_dispatch", token_exchange(s, Exchange::Sorted::output),
                      of_own_tokens(s.output()));
}

/// The weights are [experts, inputs, outputs]. `axes` names the one that holds the expert's width,
/// or is 0 if neither does.
void shard_experts(Sharder& s) {
  const double rows = share_of_rows(s);
  ExpertRouting& routing = s.node().keys.routing;
  const ExpertLayout layout = lay_out_experts(std::llround(routing.experts), s.mesh().ep,
                                              routing.spread, routing.redundant);
  routing.experts = layout.slots;
  routing.spread = layout.spread;
  routing.excess = layout.excess;
  const int width_axis = s.node().keys.axes.front();
  const double width = s.input(1).axis(width_axis).factor;
  const double own_width = width_axis == 0 ? width : std::ceil(width / real(s.mesh().expert_tp));
  for (std::size_t index = 1; index < s.node().inputs.size(); ++index) {
    Tensor& weight = s.input(index);
    weight.axis(0) = std::ceil(routing.experts / routing.ranks);
    const bool bias = weight.rank() == 2;
    if (width_axis == 2 || (width_axis == 1 && !bias))
      weight.axis(bias ? 1 : width_axis) = own_width;
  }
  for (std::size_t index = 0; index < s.node().outputs.size(); ++index) {
    s.output(index) = with_rows(s.output(index), rows);
    if (width_axis == 2) s.output(index).axis(1) = own_width;
  }
  s.does(rows * own_width / width);
  s.node().imbalance = 1 - 1 / routing.skew;
}

void bind_experts(const Binding& b, Works& works) {
  const ExpertRouting& routing = b.node.keys.routing;
  const double rows = b.operand(0).rows(1, b.sizes);
  const double choices = rows / routing.skew * routing.ranks;
  const double touched = routing.balanced
                             ? std::min(routing.experts, choices)
                             : touched_experts(routing.experts, routing.top_k,
                                               choices / routing.top_k, routing.spread);
  const double held = b.operand(1).axis(0).factor;

  // The others wait for the rank that has the most experts in use, and the most rows. It has them
  // by chance, and because its experts are popular.
  const double in_use = touched / routing.experts;
  const double luck = routing.balanced ? 0 : expected_largest(std::llround(routing.ranks));
  const double others = 1 - 1 / routing.ranks;
  const double most_used = std::min(
      {held, touched, held * in_use + luck * std::sqrt(held * in_use * (1 - in_use) * others)});
  const double further_rows = std::hypot(rows * routing.excess, luck * std::sqrt(rows * others));
  const double most_rows = routing.skew > 1 ? rows : std::min(choices, rows + further_rows);

  Product p = typed_product(b);
  p.batch = std::clamp(most_used, 1.0, std::max(1.0, most_rows));
  p.m = std::max(1.0, most_rows) / p.batch;
  p.k = b.operand(0).axis(1).factor;
  p.n = b.result().axis(1).factor * static_cast<double>(b.results().size());
  p.grouped = true;
  p.uneven = !routing.balanced;
  if (rows == 0) return;
  add_product(b, in_form(p, b), Flops{2 * rows * p.n * p.k}, works);
  // A short product's time goes with its experts, and a long one's with its rows.
  const double mean_share = in_use < 0.99 ? held * in_use / p.batch : rows / most_rows;
  if (luck > 0) works.back().imbalance = 1 - std::clamp(mean_share, rows / most_rows, 1.0);
}

void shard_combine(Sharder& s) {
  const Mesh& mesh = s.mesh();
  if (in_place(mesh)) {
    if (mesh.tp > 1) s.output().split = {Split::Kind::partial};
    return;
  }
  TensorId& rows = s.node().inputs[0];
  if (mesh.expert_tp > 1) {
    rows = s.exchange(
                "expert_scatter",
                {MeshAxis::expert_tensor, CollectiveOp::reduce_scatter, CollectiveOp::all_gather},
                {rows}, {with_rows(s.graph().like(rows), 1 / real(mesh.expert_tp))})
               .front();
  }
  if (mesh.ep > 1)
    rows = s.exchange("ep_combine", token_exchange(s, Exchange::Sorted::input), {rows},
                      {of_own_tokens(s.graph().like(rows))})
               .front();
  Sharder::cut(s.output(), s.input(1).split);
}

/// Without a fused kernel the sort is a histogram, a prefix sum and a scatter of indices.
void expand_sort(Graph& graph, const Node& node, const Fusion& fusion) {
  const auto kernels = static_cast<std::size_t>((fusion.routing ? 1 : 3) + fusion.router_kernels);
  graph.nodes.insert(graph.nodes.end(), kernels, node);
  graph.nodes.back().counts_loads = true;
}

/// A fused stack scales the rows inside the activation. Otherwise the scales' gradient needs them.
void expand_combine(Graph& graph, const Node& node, const Fusion& fusion) {
  graph.nodes.emplace_back(node).keys.keeps_inputs = !fusion.routing;
}

}  // namespace

const OperatorKind ops::routed_tokens{.name = "routed_tokens",
                                      .view = true,
                                      .shard = shard_routed_tokens,
                                      .differentiate = [](Backward& b) { b.pass_through(0); }};

const OperatorKind ops::sort{
    .name = "sort",
    .shard = [](Sharder& s) { Sharder::cut(s.output(), s.input(0).split); },
    .expand = expand_sort,
    .work =
        [](const Graph&, const Node& node) {
          return VectorWork{.kind = VectorKind::copy,
                            .over = node.outputs[0],
                            .row_pieces = node.keys.routing.top_k};
        }};

const OperatorKind ops::dispatch{.name = "dispatch",
                                 .shard = shard_dispatch,
                                 .differentiate = [](Backward& b) { b.emit_like_forward({}); },
                                 .work =
                                     [](const Graph& graph, const Node& node) {
                                       // It reads a token once for each of its rows.
                                       const double tokens = graph[node.inputs[0]].elements() /
                                                             graph[node.outputs[0]].elements();
                                       return VectorWork{.kind = VectorKind::copy,
                                                         .motif = Motif::permutation,
                                                         .over = node.outputs[0],
                                                         .extra_reads = 1 - tokens};
                                     }};

const OperatorKind ops::experts{.name = "experts",
                                .weighted = true,
                                .shard = shard_experts,
                                .differentiate = differentiate_product,
                                .bind = bind_experts};

const OperatorKind ops::combine{
    .name = "combine",
    .shard = shard_combine,
    .expand = expand_combine,
    .differentiate =
        [](Backward& b) {
          b.emit_like_forward(b.node().keys.keeps_inputs ? b.node().inputs : Ids{});
        },
    .work =
        [](const Graph&, const Node& node) {
          return VectorWork{.kind = VectorKind::cast, .over = node.inputs[0], .instructions = 1};
        }};

}  // namespace ridgesim
