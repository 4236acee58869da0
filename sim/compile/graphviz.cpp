#include "compile/graphviz.hpp"

#include <fmt/format.h>

#include <set>

#include "base/format.hpp"
#include "base/overloaded.hpp"
#include "compile/compiler.hpp"
#include "workload/pass.hpp"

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

std::string drawn_node(const Node& node, const Work& work) {
  const auto* transfer = std::get_if<Collective>(&work.what);
  const std::string shape =
      transfer != nullptr ? fmt::format("{} of {}", name(transfer->op), pretty(transfer->size))
                          : shape_of(std::get<Kernel>(work.what));
  const char* style = transfer != nullptr      ? "shape=ellipse, fillcolor=\"#fbe3b8\""
                      : work.needed.positive() ? "fillcolor=\"#c9e4f6\""
                                               : "fillcolor=white";
  return fmt::format("[label=\"{}\\n{}\", {}]", escaped(label_of(node)), shape, style);
}

/// One task's nodes, each with an edge from those whose tensors it reads.
std::string drawn_task(const BlockProgram& block, TaskKind task, const Sizes& sizes,
                       const MeshGroups& groups, int cluster) {
  const Graph& graph = block.graph;
  std::string text;
  std::vector<std::optional<std::uint32_t>> writers(graph.tensors.size());
  for (std::uint32_t place = block.begin(task); place < block.end(task); ++place) {
    const Node& node = graph.nodes[place];
    Works works;
    node.op->bind({graph, node, sizes, groups}, works);
    if (works.empty()) continue;
    text += fmt::format("    n{}_{} {};\n", cluster, place, drawn_node(node, works.front()));
    std::set<std::uint32_t> sources;
    for (const Ids* ids : {&node.inputs, &node.after}) {
      for (const TensorId id : *ids) {
        for (const TensorId own : graph.storage_of(id)) {
          if (writers[own]) sources.insert(*writers[own]);
        }
      }
    }
    for (const std::uint32_t source : sources)
      text += fmt::format("    n{0}_{1} -> n{0}_{2};\n", cluster, source, place);
    for (const TensorId id : node.outputs) writers[graph.storage_of(id).front()] = place;
  }
  return text;
}

Plan drawn_plan(const Workload& workload) {
  const OpenPlan& open = workload.plan;
  const bool training = workload.job.trains();
  Plan plan = single_chip_plan();
  plan.tp = open.tp.value_or(1);
  plan.cp = open.cp.value_or(1);
  plan.cp_method = open.cp_method;
  plan.ep = open.ep.value_or(1);
  plan.dp = open.dp.value_or(ceil_div(plan.ep, plan.tp * plan.cp));
  plan.expert_tp =
      open.expert_tp.value_or(!training && plan.tp % plan.ep == 0 ? plan.tp / plan.ep : 1);
  plan.sequence_parallel = open.sequence_parallel.value_or(training && plan.tp > 1);
  plan.recompute_operators = open.recompute_operators;
  plan.recompute = open.recompute.value_or(open.recompute_operators.empty() ? Recompute::none
                                                                            : Recompute::selective);
  return plan;
}

}  // namespace

std::string graphviz_of(const Workload& workload) {
  const Job& job = workload.job;
  const Precision precision{.compute = job.dtype.value_or(DType::bf16)};
  Compiler compiler(workload, {.graph = graph_options(workload, job, precision, 0)});
  const Program program = compiler.compile(drawn_plan(workload), {});
  const double length = real(job.trains() ? job.seq_len : job.input_len);
  const Sequences sequences{real(workload.graph.batch), length, length};
  const Sizes sizes = Pass{sequences, {}, job.trains() ? length : 1, length, 1, 1}.sizes();

  std::string text;
  int cluster = 0;
  for (std::size_t kind = 0; kind < program.blocks.size(); ++kind) {
    const BlockProgram& block = *program.blocks[kind];
    for (const TaskKind task : {TaskKind::forward, TaskKind::backward}) {
      const std::string nodes =
          drawn_task(block, task, sizes, mesh_groups(program.groups), ++cluster);
      if (nodes.empty()) continue;
      text += fmt::format("  subgraph cluster_{} {{\n    label=\"{} x {}{}\";\n{}  }}\n", cluster,
                          program.stages->counts[kind],
                          escaped(block.graph.verbatim ? workload.name : block.graph.title),
                          task == TaskKind::forward ? "" : ", backward", nodes);
    }
  }
  return fmt::format(
      "digraph \"{}\" {{\n  fontname=Helvetica;\n  node [shape=box, style=filled, "
      "fontname=Helvetica];\n{}}}\n",
      escaped(workload.name), text);
}

}  // namespace ridgesim
