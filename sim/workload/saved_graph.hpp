#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/field.hpp"
#include "base/vector_kind.hpp"
#include "workload/plan.hpp"

/// An imported model as a description holds it.
namespace ridgesim {

/// What a tensor's elements are. Ordinary values take the job's type.
enum class SavedType : std::uint8_t { value, fp32, index, mask };
constexpr auto names_of(SavedType) { return words("value", "fp32", "index", "mask"); }

/// A list of whole numbers, such as a shape. Throws InputError.
std::vector<double> parse_lengths(const std::string& text);

/// A tensor, and the operator that makes it. Its `op` says which of the later keys apply.
struct SavedTensor {
  std::string name;
  std::string op;
  Parsed<std::vector<std::string>, parse_names> inputs;
  Parsed<std::vector<double>, parse_lengths> shape;
  SavedType type = SavedType::value;

  Pointwise function = Pointwise::add;
  Parsed<std::vector<double>, parse_lengths> axes;
  Count groups = 1;
  double window = 0;
  bool causal = false;
  bool transposed = false;
  bool trained = true;

  bool operator==(const SavedTensor&) const = default;
};

struct SavedBlock {
  std::string name;
  Count repeat = 1;
  Parsed<std::vector<std::string>, parse_names> outputs;
  std::vector<SavedTensor> tensors;

  bool operator==(const SavedBlock&) const = default;
};

void declare(const Fields& fields, SavedTensor& tensor);
void declare(const Fields& fields, SavedBlock& block);

}  // namespace ridgesim
