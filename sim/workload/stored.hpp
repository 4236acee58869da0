#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/dtype.hpp"
#include "base/field.hpp"

/// How a quantised checkpoint stores each of its matrices.
namespace ridgesim {

/// A matrix of a model, or a group of them. A group comes before its members.
enum class Matrix : std::uint8_t {
  layers,
  attention,
  query,
  key,
  value,
  attention_out,
  query_down,
  latent_down,
  latent_up,
  index_query,
  index_key,
  compressor,
  recurrent,
  recurrent_in,
  recurrent_gates,
  recurrent_out,
  mlp,
  mlp_up,
  mlp_down,
  shared,
  shared_up,
  shared_down,
  experts,
  experts_up,
  experts_down,
  expert_latent,
  // These are in no group, so they are not quantised unless they are named.
  index_weights,
  router,
  mixing,
  embedding,
  head,
  towers,
};
constexpr auto names_of(Matrix) {
  return words("layers", "attention", "query", "key", "value", "attention_out", "query_down",
               "latent_down", "latent_up", "index_query", "index_key", "compressor", "recurrent",
               "recurrent_in", "recurrent_gates", "recurrent_out", "mlp", "mlp_up", "mlp_down",
               "shared", "shared_up", "shared_down", "experts", "experts_up", "experts_down",
               "expert_latent", "index_weights", "router", "mixing", "embedding", "head", "towers");
}

std::optional<Matrix> group_of(Matrix matrix);
bool belongs_to(Matrix matrix, Matrix group);

/// Written as `none`, or as TYPE[@BITS][+COMPUTE], such as `int4@4.5` or `fp8+fp8`.
struct StoredFormat {
  std::optional<DType> type = std::nullopt;     ///< None if it is not quantised.
  double bits = 0;                              ///< Of a weight with its scales; 0 for the type's.
  std::optional<DType> compute = std::nullopt;  ///< None if its products compute in 16 bits.

  auto operator<=>(const StoredFormat&) const = default;
};

std::string to_string(const StoredFormat& format);

/// One for each layer. An item that is `auto` has no value, and follows its group.
using StoredFormats = std::vector<std::optional<StoredFormat>>;
StoredFormats parse_stored_formats(const std::string& text);

using StoredLists = EnumMap<Matrix, Parsed<StoredFormats, parse_stored_formats>>;

void declare(const Fields& fields, StoredLists& lists);

}  // namespace ridgesim
