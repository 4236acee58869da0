#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/dtype.hpp"
#include "base/field.hpp"
#include "workload/saved_graph.hpp"

namespace ridgesim {

/// One operator of a graph that a user wrote. Its `op` says which of the other keys apply.
struct GraphOperator {
  std::string name;
  std::string op;
  std::string after;
  std::optional<DType> dtype, weight_dtype;
  Count batch = 1;
  Count m = 0, n = 0, k = 0;
  bool weights = true;
  Count heads = 0, kv_heads = 0, head_dim = 128, q_len = 0, kv_len = 0, window = 0;
  bool causal = true;
  Count rows = 0, cols = 0;
  Bytes size;
  Count ranks = 0, stride = 1;

  bool operator==(const GraphOperator&) const = default;
};

/// A graph in place of a model. It is either the `operators` that every chip runs, or the `blocks`
/// of a whole model, which is imported and takes a job and a plan as any other does.
struct CustomGraph {
  std::vector<GraphOperator> operators;
  Count repeat = 1;
  double tokens = 1;
  std::vector<SavedBlock> blocks;
  Count batch = 1;

  [[nodiscard]] bool listed() const { return !operators.empty(); }
  [[nodiscard]] bool imported() const { return !blocks.empty(); }
  [[nodiscard]] bool given() const { return listed() || imported(); }

  bool operator==(const CustomGraph&) const = default;
};

/// The most operators or tensors that a description may have.
constexpr Count most_operators = 100'000;

/// Every key of an operator, whatever its kind.
void declare(const Fields& fields, GraphOperator& op);
void declare(const Fields& fields, CustomGraph& graph);

/// Throws InputError for unknown operators, missing or idle keys, dangling names and cycles.
void check(const CustomGraph& graph);

/// For each operator, the places in the list of those that it waits for.
std::vector<std::vector<std::size_t>> dependencies_of(const CustomGraph& graph);
/// The order of the list, with each operator moved after those that it waits for.
std::vector<std::size_t> issue_order(const CustomGraph& graph);

}  // namespace ridgesim
