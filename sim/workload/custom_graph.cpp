#include "workload/custom_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/topological_sort.hpp>
#include <map>

#include "base/error.hpp"
#include "base/operation.hpp"
#include "base/text.hpp"

namespace ridgesim {

namespace {

std::string key_of(const GraphOperator& op, std::string_view key) {
  return fmt::format("graph.operators.{}.{}", op.name, key);
}

struct KeyLists {
  std::vector<std::string_view> required;
  std::vector<std::string_view> optional;
};

const KeyLists* keys_of(const std::string& op) {
  static const KeyLists product{{"m", "n", "k"}, {"batch", "dtype", "weight_dtype", "weights"}};
  static const KeyLists attention{
      {"heads", "q_len"}, {"batch", "dtype", "kv_heads", "head_dim", "kv_len", "window", "causal"}};
  static const KeyLists vector{{"rows", "cols"}, {"dtype"}};
  static const KeyLists collective{{"size"}, {"ranks", "stride"}};
  if (op == "gemm") return &product;
  if (op == "attention") return &attention;
  if (named<VectorKind>(op)) return &vector;
  return named<CollectiveOp>(op) ? &collective : nullptr;
}

/// `fields` is the table of `op`, and `defaults` that of an operator with no keys.
void check_keys(const GraphOperator& op, const FieldTable& fields, const FieldTable& defaults,
                std::vector<Problem>& problems) {
  const KeyLists* keys = keys_of(lower(op.op));
  if (op.op.empty()) {
    problems.push_back({{}, key_of(op, "op"), "is missing; give one, such as gemm"});
    return;
  }
  if (keys == nullptr) {
    std::vector<std::string> known{"gemm", "attention"};
    known.insert(known.end(), enum_names<VectorKind>.begin(), enum_names<VectorKind>.end());
    known.insert(known.end(), enum_names<CollectiveOp>.begin(), enum_names<CollectiveOp>.end());
    problems.push_back({{},
                        key_of(op, "op"),
                        fmt::format("unknown operator '{}'; {}", op.op, suggestion(op.op, known))});
    return;
  }
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const std::string& key = fields[index].key;
    const bool given = !fields[index].holds_same_as(defaults[index]);
    if (std::ranges::count(keys->required, key) > 0) {
      if (!given)
        problems.push_back({{},
                            key_of(op, key),
                            fmt::format("is missing; {} needs {}", op.op, join(keys->required))});
    } else if (given && std::ranges::count(keys->optional, key) == 0 && key != "op" &&
               key != "after") {
      problems.push_back(
          {{}, key_of(op, key), fmt::format("does not apply to {}; remove it", op.op)});
    }
  }
  if (op.kv_heads > 0 && op.heads % op.kv_heads != 0)
    problems.push_back({{},
                        key_of(op, "kv_heads"),
                        fmt::format("{} must divide heads ({})", op.kv_heads, op.heads)});
  if (op.causal && op.kv_len > 0 && op.kv_len < op.q_len)
    problems.push_back({{},
                        key_of(op, "kv_len"),
                        "is less than q_len; count the new tokens in it, or set causal to false"});
}

/// Names the operators on the first cycle that a depth-first search meets.
class CycleReporter : public boost::default_dfs_visitor {
 public:
  explicit CycleReporter(const CustomGraph& graph) : operators_(&graph.operators) {}
  template <class Graph>
  void discover_vertex(std::size_t node, const Graph&) {
    path_.push_back(node);
  }
  template <class Graph>
  void finish_vertex(std::size_t, const Graph&) {
    path_.pop_back();
  }
  template <class Edge, class Graph>
  void back_edge(Edge edge, const Graph& graph) const {
    std::vector<std::string> names;
    for (auto node = std::ranges::find(path_, boost::target(edge, graph)); node != path_.end();
         ++node)
      names.push_back((*operators_)[*node].name);
    throw InputError(
        key_of((*operators_)[path_.back()], "after"),
        fmt::format("makes a cycle ({} waits for {}); remove one of these dependencies",
                    join(names, " waits for "), names.front()));
  }

 private:
  const std::vector<GraphOperator>* operators_;
  std::vector<std::size_t> path_;
};

}  // namespace

void declare(const Fields& f, GraphOperator& op) {
  constexpr double largest = 1e9;
  f.value("op", op.op,
          "gemm, attention, a vector operator such as rmsnorm, or a collective such as all_reduce")
      .required();
  f.value("after", op.after, "The operators that it waits for");
  f.choice("dtype", op.dtype, "What it computes in; auto follows job.dtype");
  f.number("batch", op.batch, 1, largest, "Independent products, or sequences of attention");
  f.number("m", op.m, 0, largest, "gemm: rows of A and C");
  f.number("n", op.n, 0, largest, "gemm: columns of B and C");
  f.number("k", op.k, 0, largest, "gemm: columns of A, rows of B");
  f.choice("weight_dtype", op.weight_dtype, "gemm: B's type; auto follows job.weight_dtype");
  f.value("weights", op.weights, "gemm: B is weights, which stay in memory");
  f.number("heads", op.heads, 0, 1e6, "attention: query heads on this chip");
  f.number("kv_heads", op.kv_heads, 0, 1e6, "attention: key and value heads; 0 for as many");
  f.number("head_dim", op.head_dim, 1, 1e5, "attention: width of a head");
  f.number("q_len", op.q_len, 0, largest, "attention: new tokens in each sequence");
  f.number("kv_len", op.kv_len, 0, largest, "attention: tokens attended to; 0 for q_len");
  f.number("window", op.window, 0, largest, "attention: sliding window; 0 for none");
  f.value("causal", op.causal, "attention: queries see only earlier keys");
  f.number("rows", op.rows, 0, largest, "Vector operator: rows of the tensor");
  f.number("cols", op.cols, 0, largest, "Vector operator: columns of the tensor");
  f.quantity("size", op.size, 0, 1e9, "MiB", "Collective: the whole buffer");
  f.number("ranks", op.ranks, 0, 1e7,
           "Collective: chips that take part; 0 for as many as the stride allows");
  f.number("stride", op.stride, 1, 1e7, "Collective: distance between those chips");
}

void declare(const Fields& f, CustomGraph& graph) {
  f.number("repeat", graph.repeat, 1, 1e6,
           "Times that the graph runs, each with its own weights, as layers do");
  f.number("tokens", graph.tokens, 1, 1e15,
           "Tokens that the whole machine gets through in all those runs, or that an imported "
           "graph's example holds");
  constexpr std::size_t most_in_full = 2000;
  f.list("operators", graph.operators, "What every chip runs, in place of a model and a plan",
         /*brief=*/graph.operators.size() > most_in_full);
  f.number("batch", graph.batch, 1, 1e8,
           "Samples in the example whose shapes an imported graph has");
  f.list("blocks", graph.blocks, "An imported model, from its inputs to its outputs");
}

void check(const CustomGraph& graph) {
  std::vector<Problem> problems;
  GraphOperator own;
  GraphOperator usual;
  const FieldTable fields = fields_of(own);
  const FieldTable defaults = fields_of(usual);
  constexpr std::size_t most_problems = 30;
  for (const GraphOperator& op : graph.operators) {
    if (problems.size() < most_problems) check_keys(own = op, fields, defaults, problems);
  }
  try {
    issue_order(graph);
  } catch (const InputError& error) {
    problems.insert(problems.end(), error.problems().begin(), error.problems().end());
  }
  if (!problems.empty()) throw InputError(problems);
}

std::vector<std::vector<std::size_t>> dependencies_of(const CustomGraph& graph) {
  std::map<std::string, std::size_t> places;
  std::vector<std::string> names;
  for (const GraphOperator& op : graph.operators) {
    places[op.name] = names.size();
    names.push_back(op.name);
  }
  std::vector<std::vector<std::size_t>> dependencies;
  std::vector<Problem> problems;
  constexpr std::size_t most_problems = 30;
  for (const GraphOperator& op : graph.operators) {
    auto& own = dependencies.emplace_back();
    for (const std::string& other : split(op.after, ", ")) {
      if (places.contains(other)) {
        own.push_back(places[other]);
      } else if (problems.size() < most_problems) {
        problems.push_back(
            {{},
             key_of(op, "after"),
             fmt::format("no operator is named '{}'; {}", other, suggestion(other, names))});
      }
    }
  }
  if (!problems.empty()) throw InputError(problems);
  return dependencies;
}

std::vector<std::size_t> issue_order(const CustomGraph& graph) {
  const auto dependencies = dependencies_of(graph);
  boost::adjacency_list<> waits(dependencies.size());
  for (std::size_t node = 0; node < dependencies.size(); ++node) {
    for (const std::size_t other : dependencies[node]) boost::add_edge(node, other, waits);
  }
  boost::depth_first_search(waits, boost::visitor(CycleReporter(graph)));
  std::vector<std::size_t> order;
  boost::topological_sort(waits, std::back_inserter(order));
  return order;
}

}  // namespace ridgesim
