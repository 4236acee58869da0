#include "compile/graphviz.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphviz.hpp>
#include <boost/graph/subgraph.hpp>
#include <map>
#include <set>
#include <sstream>

#include "base/format.hpp"
#include "base/overloaded.hpp"
#include "compile/compiler.hpp"
#include "workload/pass.hpp"

namespace ridgesim {

namespace {

using Attributes = std::map<std::string, std::string>;
using Drawing = boost::subgraph<boost::adjacency_list<
    boost::vecS, boost::vecS, boost::directedS,
    boost::property<boost::vertex_attribute_t, Attributes>,
    boost::property<boost::edge_index_t, int, boost::property<boost::edge_attribute_t, Attributes>>,
    boost::property<boost::graph_name_t, std::string,
                    boost::property<boost::graph_graph_attribute_t, Attributes,
                                    boost::property<boost::graph_vertex_attribute_t, Attributes,
                                                    boost::property<boost::graph_edge_attribute_t,
                                                                    Attributes>>>>>>;

/// Boost escapes quotes, but Graphviz also reads a backslash as the start of an escape.
std::string literal(const std::string& text) { return boost::replace_all_copy(text, "\\", "\\\\"); }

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

Attributes drawn_node(const Node& node, const Work& work) {
  const auto* transfer = std::get_if<Collective>(&work.what);
  const std::string shape =
      transfer != nullptr ? fmt::format("{} of {}", name(transfer->op), pretty(transfer->size))
                          : shape_of(std::get<Kernel>(work.what));
  const char* kernel_colour = work.needed.positive() ? "#c9e4f6" : "white";
  return {{"label", literal(label_of(node)) + "\\n" + shape},
          {"shape", transfer != nullptr ? "ellipse" : "box"},
          {"fillcolor", transfer != nullptr ? "#fbe3b8" : kernel_colour}};
}

/// One task's nodes as a cluster, each with an edge from those whose tensors it reads.
void draw_task(Drawing& whole, const std::string& title, const BlockProgram& block, TaskKind task,
               const Sizes& sizes, const MeshGroups& groups) {
  const Graph& graph = block.graph;
  Drawing* cluster = nullptr;
  std::vector<std::optional<std::size_t>> writers(graph.tensors.size());
  for (std::uint32_t place = block.begin(task); place < block.end(task); ++place) {
    const Node& node = graph.nodes[place];
    Works works;
    node.op->bind({graph, node, sizes, groups}, works);
    if (works.empty()) continue;
    if (cluster == nullptr) {
      cluster = &whole.create_subgraph();
      get_property(*cluster, boost::graph_name) = fmt::format("cluster_{}", whole.num_children());
      get_property(*cluster, boost::graph_graph_attribute)["label"] = literal(title);
    }
    const std::size_t vertex = add_vertex(*cluster);
    get(boost::vertex_attribute, *cluster)[vertex] = drawn_node(node, works.front());
    std::set<std::size_t> sources;
    for (const Ids* ids : {&node.inputs, &node.after}) {
      for (const TensorId id : *ids) {
        for (const TensorId own : graph.storage_of(id)) {
          if (const auto writer = writers[own]) sources.insert(*writer);
        }
      }
    }
    for (const std::size_t source : sources) add_edge(source, vertex, *cluster);
    for (const TensorId id : node.outputs) writers[graph.storage_of(id).front()] = vertex;
  }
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

  Drawing drawing;
  get_property(drawing, boost::graph_name) = literal(workload.name);
  get_property(drawing, boost::graph_graph_attribute) = {{"fontname", "Helvetica"}};
  get_property(drawing, boost::graph_vertex_attribute) = {{"fontname", "Helvetica"},
                                                          {"style", "filled"}};
  for (std::size_t kind = 0; kind < program.blocks.size(); ++kind) {
    const BlockProgram& block = *program.blocks[kind];
    for (const TaskKind task : {TaskKind::forward, TaskKind::backward}) {
      const std::string title =
          fmt::format("{} x {}{}", program.stages->counts[kind],
                      block.graph.verbatim ? workload.name : block.graph.title,
                      task == TaskKind::forward ? "" : ", backward");
      draw_task(drawing, title, block, task, sizes, mesh_groups(program.groups));
    }
  }
  std::ostringstream text;
  boost::write_graphviz(text, drawing);
  return text.str();
}

}  // namespace ridgesim
