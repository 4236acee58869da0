#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "workload/front_end.hpp"

namespace ridgesim {
namespace {

/// Adds a listed operator's kernel, and tensors for the memory that it takes.
class Translator {
 public:
  Translator(Graph& graph, const GraphOptions& options)
      : graph_(graph), precision_(options.precision), chips_(options.chips) {}

  void add(const GraphOperator& op) {
    const std::string kind = lower(op.op);
    if (const auto collective = named<CollectiveOp>(kind)) {
      transfer(op, *collective);
    } else if (const auto vector = named<VectorKind>(kind)) {
      const DType type = op.dtype.value_or(precision_.activations);
      give(op, {VectorOp{*vector, real(op.rows), real(op.cols), type, type}},
           2 * real(op.rows) * real(op.cols) * size_of(type));
    } else if (kind == "gemm") {
      product(op);
    } else {
      attention(op);
    }
  }

 private:
  void give(const GraphOperator& op, const Work& work, Bytes operands) {
    const TensorId id = graph_.add({.shape = {operands.value}, .type = DType::int8});
    graph_.give(op.name, work).outputs = {id};
  }

  void product(const GraphOperator& op) {
    Product p{real(op.m), real(op.n), real(op.k), real(op.batch),
              op.dtype.value_or(precision_.compute)};
    const DType stored =
        op.weight_dtype.value_or(op.dtype || !op.weights ? p.dtype : precision_.weights);
    p.weight_dtype = bits(stored) > bits(p.dtype) ? p.dtype : stored;
    p.output_dtype = activation_type(p.dtype);
    p.warm_input = !op.after.empty();
    const Tensor b{.shape = {p.batch, p.k, p.n}, .type = stored, .role = Role::weight};
    if (op.weights) graph_.add(b);
    give(op, {p, product_flops(p), product_flops(p)},
         p.batch * p.m * (p.k * size_of(p.dtype) + p.n * size_of(p.output_dtype)) +
             (op.weights ? Bytes{} : b.bytes()));
  }

  void attention(const GraphOperator& op) {
    const Attention a{.batch = real(op.batch),
                      .q_len = real(op.q_len),
                      .kv_len = real(op.kv_len > 0 ? op.kv_len : op.q_len),
                      .heads = real(op.heads),
                      .kv_heads = real(op.kv_heads > 0 ? op.kv_heads : op.heads),
                      .qk_dim = real(op.head_dim),
                      .v_dim = real(op.head_dim),
                      .window = real(op.window),
                      .dtype = op.dtype.value_or(precision_.activations),
                      .kv_dtype = op.dtype.value_or(precision_.kv),
                      .causal = op.causal};
    const double kept = a.window > 0 ? std::min(a.window, a.kv_len) : a.kv_len;
    graph_.add({.shape = {a.batch, kept, a.kv_heads, 2 * a.qk_dim},
                .type = a.kv_dtype,
                .role = Role::state});
    give(op, {a, product_flops(a), Flops{4 * a.batch * a.heads * a.q_len * kept * a.qk_dim}},
         2 * a.batch * a.q_len * a.heads * a.qk_dim * size_of(a.dtype));
  }

  void transfer(const GraphOperator& op, CollectiveOp kind) {
    const Count ranks =
        op.ranks > 0 ? op.ranks : (chips_ > 0 ? std::max<Count>(1, chips_ / op.stride) : 2);
    if (chips_ > 0 && ranks * op.stride > chips_) {
      throw InputError(
          fmt::format("graph.operators.{}.ranks", op.name),
          fmt::format(
              "ranks x stride ({} x {}) is more than the {} chips; lower them or raise chips",
              ranks, op.stride, chips_));
    }
    give(op, {Collective{kind, op.size, {{ranks, op.stride}}}}, op.size);
    graph_.nodes.back().charge = kind == CollectiveOp::all_to_all  ? Cause::expert_parallel
                                 : kind == CollectiveOp::send_recv ? Cause::pipeline_parallel
                                                                   : Cause::tensor_parallel;
  }

  Graph& graph_;
  const Precision& precision_;
  Count chips_;
};

/// Moves each collective up to just after the last kernel that it waits for, but not past an
/// earlier one among the same ranks.
std::vector<std::size_t> with_collectives_early(
    const CustomGraph& graph, const std::vector<std::vector<std::size_t>>& dependencies) {
  std::vector<std::size_t> order = issue_order(graph);
  std::vector<std::size_t> kernels_before(order.size());
  std::map<std::pair<Count, Count>, std::size_t> latest;
  std::size_t kernels = 0;
  for (const std::size_t place : order) {
    const GraphOperator& op = graph.operators[place];
    if (!named<CollectiveOp>(lower(op.op))) {
      kernels_before[place] = ++kernels;
      continue;
    }
    std::size_t& own = latest[{op.ranks, op.stride}];
    for (const std::size_t other : dependencies[place]) own = std::max(own, kernels_before[other]);
    kernels_before[place] = own;
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t place) { return kernels_before[place]; });
  return order;
}

}  // namespace

ModelGraph listed_graph(const CustomGraph& graph, const GraphOptions& options) {
  Graph block{.title = "operators", .first = true, .verbatim = true};
  block.nodes.reserve(graph.operators.size());
  Translator translator(block, options);
  const auto dependencies = dependencies_of(graph);
  std::vector<TensorId> results(dependencies.size());
  for (const std::size_t place : with_collectives_early(graph, dependencies)) {
    translator.add(graph.operators[place]);
    Node& node = block.nodes.back();
    results[place] = node.outputs.front();
    for (const std::size_t other : dependencies[place]) node.after.push_back(results[other]);
  }
  ModelGraph model{{}, {{0, graph.repeat}}};
  model.blocks.push_back(std::move(block));
  return model;
}

}  // namespace ridgesim
