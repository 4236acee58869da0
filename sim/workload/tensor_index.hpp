#pragma once

#include <vector>

#include "graph/operators.hpp"
#include "workload/saved_graph.hpp"

namespace ridgesim {

/// One tensor of a saved graph, with the names that it uses looked up.
struct IndexedTensor {
  enum class Kind : std::uint8_t { input, weight, carry, made };

  const SavedTensor* saved = nullptr;
  std::size_t block = 0;
  Kind kind = Kind::made;
  const OperatorKind* op = nullptr;  ///< If it is `made`.
  std::vector<std::size_t> inputs = {};
  std::size_t last_block = 0;  ///< That needs it.
  /// It is the last block's only to start a carry, so later repeats of that block do not need it.
  bool only_starts_carry = false;
  bool returned = false;
};

/// Every block's tensors, in order. Throws InputError for an unknown operator or name, and for keys
/// that do not suit an operator.
std::vector<IndexedTensor> index_tensors(const std::vector<SavedBlock>& blocks);

/// Such as "graph.blocks.layers.tensors.q.shape".
std::string key_of(const SavedBlock& block, const SavedTensor& tensor, std::string_view key);

}  // namespace ridgesim
