#include "workload/graphviz.hpp"

#include <fmt/format.h>

#include "base/format.hpp"
#include "base/overloaded.hpp"
#include "workload/block.hpp"
#include "workload/custom_block.hpp"

namespace ridgesim {

namespace {

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result;
}

std::string shape_of(const Kernel& kernel) {
  return std::visit(
      Overloaded{[](const Product& p) {
                   return fmt::format("{}[{:.6g} x {:.6g}] [{:.6g} x {:.6g}] {}",
                                      p.batch > 1 ? fmt::format("{:.6g} of ", p.batch) : "", p.m,
                                      p.k, p.k, p.n, name(p.dtype));
                 },
                 [](const Attention& a) {
                   return fmt::format("{:.6g} heads, {:.6g} queries, {:.6g} keys", a.heads, a.q_len,
                                      a.kv_len);
                 },
                 [](const VectorOp& v) {
                   return fmt::format("{} [{:.6g} x {:.6g}]", name(v.kind), v.rows, v.cols);
                 }},
      kernel);
}

class Drawing {
 public:
  void add(const std::string& title, const OperatorGraph& graph) {
    if (boost::num_vertices(graph) == 0) return;
    text_ +=
        fmt::format("  subgraph cluster_{} {{\n    label=\"{}\";\n", ++clusters_, escaped(title));
    for (const auto node : boost::make_iterator_range(boost::vertices(graph))) {
      const Operator& op = graph[node];
      const auto* transfer = std::get_if<Collective>(&op.work);
      const std::string shape =
          transfer != nullptr ? fmt::format("{} of {}", name(transfer->op), pretty(transfer->size))
                              : shape_of(std::get<Kernel>(op.work));
      const char* style = transfer != nullptr    ? "shape=ellipse, fillcolor=\"#fbe3b8\""
                          : op.needed.positive() ? "fillcolor=\"#c9e4f6\""
                                                 : "fillcolor=white";
      text_ += fmt::format("    n{}_{} [label=\"{}{}\\n{}\", {}];\n", clusters_, node,
                           escaped(op.name), op.suffix, shape, style);
      for (const auto edge : boost::make_iterator_range(boost::out_edges(node, graph)))
        text_ +=
            fmt::format("    n{0}_{1} -> n{0}_{2};\n", clusters_, boost::target(edge, graph), node);
    }
    text_ += "  }\n";
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  int clusters_ = 0;
};

void draw_model(Drawing& drawing, const Workload& workload) {
  const Job& job = workload.job;
  const bool training = job.kind == JobKind::train;
  Plan plan = single_chip_plan();
  plan.tp = workload.plan.tp.value_or(1);
  plan.cp = workload.plan.cp.value_or(1);
  plan.ep = workload.plan.ep.value_or(1);
  plan.dp = workload.plan.dp.value_or(ceil_div(plan.ep, plan.tp * plan.cp));
  plan.expert_tp =
      workload.plan.expert_tp.value_or(!training && plan.tp % plan.ep == 0 ? plan.tp / plan.ep : 1);
  plan.sequence_parallel = workload.plan.sequence_parallel.value_or(training && plan.tp > 1);
  plan.recompute = workload.plan.recompute.value_or(Recompute::none);
  Precision precision;
  precision.compute = job.dtype.value_or(DType::bf16);
  const Sharding sharding{workload.model, job, plan, precision, groups_of(plan), {}, {}};
  const double length = real(training ? job.seq_len : job.input_len);
  const BlockLayout layout = layout_blocks(workload.model, job, plan);
  for (std::size_t kind = 0; kind < layout.kinds.size(); ++kind) {
    const Block block = build_block(sharding, layout.kinds[kind],
                                    {{1, length, length}, {}, training ? length : 1, length, 1});
    const std::string title =
        fmt::format("{} x {}", layout.counts[kind], title_of(layout.kinds[kind]));
    drawing.add(title, block.forward);
    drawing.add(title + ", backward", block.backward);
  }
}

}  // namespace

std::string graphviz_of(const Workload& workload) {
  Drawing drawing;
  if (workload.graph.given()) {
    drawing.add(
        fmt::format("{} x {}", workload.graph.repeat, workload.name),
        build_custom_block(workload.graph, {.compute = workload.job.dtype.value_or(DType::bf16)}, 0)
            .graph);
  } else {
    draw_model(drawing, workload);
  }
  return fmt::format(
      "digraph \"{}\" {{\n  fontname=Helvetica;\n  node [shape=box, style=filled, "
      "fontname=Helvetica];\n{}}}\n",
      escaped(workload.name), drawing.text());
}

}  // namespace ridgesim
