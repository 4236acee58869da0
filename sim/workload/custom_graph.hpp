#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/dtype.hpp"
#include "base/field.hpp"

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
};

/// What every chip runs, in place of a model and a plan.
struct CustomGraph {
  std::vector<GraphOperator> operators;
  Count repeat = 1;
  double tokens = 1;

  [[nodiscard]] bool given() const { return !operators.empty(); }
};

void declare(const Fields& fields, GraphOperator& op);
void declare(const Fields& fields, CustomGraph& graph);
/// Throws InputError for unknown operators, missing or idle keys, dangling names and cycles.
void check(const CustomGraph& graph);

/// For each operator, the places in the list of those that it waits for.
std::vector<std::vector<std::size_t>> dependencies_of(const CustomGraph& graph);
/// The order of the list, with each operator moved after those that it waits for.
std::vector<std::size_t> issue_order(const CustomGraph& graph);

}  // namespace ridgesim
