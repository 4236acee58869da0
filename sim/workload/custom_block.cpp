#include "workload/custom_block.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ridgesim {

namespace {

template <NamedEnum E>
std::optional<E> named(const std::string& word) {
  for (const E value : all<E>()) {
    if (name(value) == word) return value;
  }
  return std::nullopt;
}

class Translator {
 public:
  Translator(const CustomGraph& graph, const Precision& precision, Count chips, Footprint& memory)
      : repeat_(real(graph.repeat)), precision_(precision), chips_(chips), memory_(memory) {}

  Operator operator()(const GraphOperator& op) {
    const std::string kind = lower(op.op);
    if (const auto collective = named<CollectiveOp>(kind)) return transfer(op, *collective);
    if (const auto vector = named<VectorKind>(kind)) {
      const DType type = op.dtype.value_or(precision_.activations);
      works_on(2 * real(op.rows) * real(op.cols) * size_of(type));
      return {op.name, VectorOp{*vector, real(op.rows), real(op.cols), type, type}};
    }
    return kind == "gemm" ? product(op) : attention(op);
  }

 private:
  void works_on(Bytes size) {
    memory_[MemoryKind::activations] = std::max(memory_[MemoryKind::activations], size);
  }

  Operator product(const GraphOperator& op) {
    Product p{real(op.m), real(op.n), real(op.k), real(op.batch),
              op.dtype.value_or(precision_.compute)};
    const DType stored =
        op.weight_dtype.value_or(op.dtype || !op.weights ? p.dtype : precision_.weights);
    p.weight_dtype = bits(stored) > bits(p.dtype) ? p.dtype : stored;
    p.output_dtype = activation_type(p.dtype);
    p.warm_input = !op.after.empty();
    const Bytes b = p.batch * p.n * p.k * size_of(stored);
    if (op.weights) memory_[MemoryKind::weights] += b * repeat_;
    works_on(p.batch * p.m * (p.k * size_of(p.dtype) + p.n * size_of(p.output_dtype)) +
             (op.weights ? Bytes{} : b));
    return {op.name, p, std::nullopt, product_flops(p), product_flops(p)};
  }

  Operator attention(const GraphOperator& op) {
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
    memory_[MemoryKind::kv_cache] +=
        2 * a.batch * kept * a.kv_heads * a.qk_dim * size_of(a.kv_dtype) * repeat_;
    works_on(2 * a.batch * a.q_len * a.heads * a.qk_dim * size_of(a.dtype));
    return {op.name, a, std::nullopt, product_flops(a),
            Flops{4 * a.batch * a.heads * a.q_len * kept * a.qk_dim}};
  }

  Operator transfer(const GraphOperator& op, CollectiveOp kind) {
    const Count ranks =
        op.ranks > 0 ? op.ranks : (chips_ > 0 ? std::max<Count>(1, chips_ / op.stride) : 2);
    if (chips_ > 0 && ranks * op.stride > chips_) {
      throw InputError(
          fmt::format("graph.operators.{}.ranks", op.name),
          fmt::format(
              "ranks x stride ({} x {}) is more than the {} chips; lower them or raise chips",
              ranks, op.stride, chips_));
    }
    works_on(op.size);
    const Cause charge = kind == CollectiveOp::all_to_all  ? Cause::expert_parallel
                         : kind == CollectiveOp::send_recv ? Cause::pipeline_parallel
                                                           : Cause::tensor_parallel;
    return {op.name, Collective{kind, op.size, {{ranks, op.stride}}}, charge};
  }

  double repeat_;
  const Precision& precision_;
  Count chips_;
  Footprint& memory_;
};

}  // namespace

CustomBlock build_custom_block(const CustomGraph& graph, const Precision& precision, Count chips) {
  CustomBlock block;
  Translator translate(graph, precision, chips, block.memory);
  const auto dependencies = dependencies_of(graph);
  std::vector<OperatorGraph::vertex_descriptor> nodes(dependencies.size());
  for (const std::size_t place : issue_order(graph)) {
    nodes[place] = boost::add_vertex(translate(graph.operators[place]), block.graph);
    for (const std::size_t other : dependencies[place])
      boost::add_edge(nodes[place], nodes[other], block.graph);
  }
  return block;
}

}  // namespace ridgesim
