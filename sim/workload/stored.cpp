#include "workload/stored.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "workload/layer_list.hpp"

namespace ridgesim {
namespace {

StoredFormat parse_format(const std::string& text) {
  StoredFormat format;
  if (text == "none") return format;
  const std::size_t plus = text.find('+');
  const std::string weights = text.substr(0, plus);
  const std::size_t at = weights.find('@');
  FieldTable table;
  const Fields parts(table);
  try {
    DType type{};
    parts.choice("", type, "").set(weights.substr(0, at));
    format.type = type;
    if (at != std::string::npos)
      parts.number("", format.bits, 1, 64, "").set(weights.substr(at + 1));
    if (plus != std::string::npos) parts.choice("", format.compute, "").set(text.substr(plus + 1));
  } catch (const InputError& error) {
    throw InputError("", fmt::format("'{}' is not none, auto or TYPE[@BITS][+COMPUTE], as in "
                                     "int4@4.5 or fp8+fp8: {}",
                                     text, error.what()));
  }
  return format;
}

}  // namespace

std::optional<Matrix> group_of(Matrix matrix) {
  using enum Matrix;
  if (matrix == layers || matrix > expert_latent) return std::nullopt;
  if (matrix == expert_latent) return layers;
  for (const Matrix group : {experts, shared, mlp, recurrent, attention}) {
    if (matrix >= group) return matrix == group ? layers : group;
  }
  return std::nullopt;
}

bool belongs_to(Matrix matrix, Matrix group) {
  const std::optional<Matrix> parent = group_of(matrix);
  return matrix == group || (parent && belongs_to(*parent, group));
}

std::string to_string(const StoredFormat& format) {
  if (!format.type) return "none";
  std::string text(name(*format.type));
  if (format.bits > 0) text += fmt::format("@{:.6g}", format.bits);
  if (format.compute) text += fmt::format("+{}", name(*format.compute));
  return text;
}

StoredFormats parse_stored_formats(const std::string& text) {
  StoredFormats formats;
  for (const std::string& item : layer_items(lower(text)))
    formats.push_back(item == "auto" ? std::nullopt : std::optional(parse_format(item)));
  return formats;
}

void declare(const Fields& f, StoredLists& lists) {
  constexpr EnumMap<Matrix, std::string_view> help{{
      "Format by layer, as none or TYPE[@BITS][+COMPUTE], of the groups below; auto is "
      "model.weight_dtype",
      "The same for the group from query to compressor",
      "The query projection, and attention's gate",
      "The key projection",
      "The value projection",
      "Attention's output projection",
      "The projection to a compressed query",
      "The projection to the cached latent",
      "The projection from the latent to keys and values",
      "An indexer's query projection",
      "An indexer's key projection",
      "The projections that compress a cache",
      "The group of a recurrent layer's projections",
      "A recurrent layer's input projection",
      "The projection of its gates",
      "Its output projection",
      "The group of a dense MLP's projections",
      "A dense MLP's gate and up projections",
      "Its down projection",
      "The group of the shared experts' projections",
      "The shared experts' gate and up projections",
      "Their down projection",
      "The group of the routed experts' projections",
      "The routed experts' gate and up projections",
      "Their down projection",
      "The projections to and from latent experts",
      "The projection that weighs an indexer's heads; from here on auto is none",
      "The experts' router",
      "The projections that mix streams, or join further inputs to them",
      "The embedding tables",
      "The head",
      "Every matrix of the vision and audio towers",
  }};
  for (const Matrix matrix : all<Matrix>()) f.value(name(matrix), lists[matrix], help[matrix]);
}

}  // namespace ridgesim
