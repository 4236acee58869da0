#include "input/hugging_face/quantisation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "input/hugging_face/family.hpp"
#include "input/hugging_face/schemes.hpp"
#include "workload/footprint.hpp"

namespace ridgesim::hugging_face {
namespace {

/// Finds each matrix's format, and then says it in few keys: the commonest format as the model's,
/// and the exceptions as lists.
class Quantiser {
 public:
  Quantiser(ConfigShape& shape, Model model, const Json& config, Location where)
      : shape_(shape),
        model_(std::move(model)),
        where_(std::move(where)),
        table_(built_in("quantisation", "hugging-face")),
        scheme_(read_scheme(config, table_)),
        sizes_(matrix_sizes(model_)),
        formats_(sizes_.size()) {
    table_["modules"].update(shape.modules);
    for (const Json& prefix : table_["layers"]) {
      if (scheme_.named.mentions(prefix.get<std::string>())) prefixes_.push_back(prefix);
    }
    if (prefixes_.empty()) prefixes_.push_back(table_["layers"].front());
    if (!member(config, "in_text_config").is_null()) scheme_.usual.erase(Matrix::towers);
  }

  void run() {
    for (std::size_t layer = 0; layer < sizes_.size(); ++layer) {
      for (const Matrix matrix : all<Matrix>()) {
        if (sizes_[layer][matrix] > 0) formats_[layer][matrix] = format_of(matrix, layer);
      }
    }
    // A tied head is the embedding's matrix.
    if (model_.tied_embeddings) formats_[0][Matrix::head] = formats_[0][Matrix::embedding];
    set_commonest();
    set_exceptions();
    set_optional_parts();
    if (scheme_.cache) set("kv_dtype", std::string(name(*scheme_.cache)));
    add_notes();
  }

 private:
  void set(const std::string& key, const std::string& value) {
    shape_.entries.push_back({"model." + key, value, where_});
  }

  [[nodiscard]] std::vector<std::string> names_in(Matrix matrix, const std::string& layer) const {
    std::vector<std::string> names;
    for (const Json& own : member(table_["modules"], name(matrix)))
      names.push_back(layer + "." + own.get<std::string>());
    if (names.empty()) names.push_back(layer);
    return names;
  }

  StoredFormat format_of(Matrix matrix, std::size_t layer) {
    // What projects before the layers or after them is left alone.
    if (matrix == Matrix::layers) return {};
    std::vector<std::string> names = table_["ends"].value(name(matrix), Json::array());
    if (names.empty()) {
      for (const std::string& prefix : prefixes_)
        std::ranges::move(names_in(matrix, fmt::format("{}.{}", prefix, layer)),
                          std::back_inserter(names));
    }
    if (const auto format = scheme_.named.find(names)) return *format;
    return usual_format(matrix);
  }

  [[nodiscard]] StoredFormat usual_format(Matrix matrix) const {
    for (std::optional<Matrix> own = matrix; own; own = group_of(*own)) {
      if (scheme_.usual.contains(*own)) return scheme_.usual.at(*own);
    }
    return {};
  }

  void set_commonest() {
    std::map<StoredFormat, double> parameters;
    bool only_experts = true;
    for (std::size_t layer = 0; layer < sizes_.size(); ++layer) {
      for (const Matrix matrix : all<Matrix>()) {
        if (!formats_[layer][matrix].type || !belongs_to(matrix, Matrix::layers)) continue;
        parameters[formats_[layer][matrix]] += sizes_[layer][matrix];
        only_experts &= belongs_to(matrix, Matrix::experts);
      }
    }
    if (parameters.empty()) return;
    const StoredFormat commonest = std::ranges::max_element(parameters, {}, [](const auto& pair) {
                                     return pair.second;
                                   })->first;
    const DType type = commonest.type.value_or(DType::bf16);
    set("weight_dtype", std::string(name(*(model_.weight_dtype = type))));
    model_.only_experts_quantised = only_experts;
    if (only_experts) set("only_experts_quantised", "true");
    if (commonest.bits > bits(type)) {
      model_.scale_bits = Bytes{(commonest.bits - bits(type)) / 8};
      set("scale_bits", fmt::format("{:.6g} bit", commonest.bits - bits(type)));
    }
    if (stored_format(model_, Matrix::experts, 0).compute != commonest.compute)
      set("compute_dtype",
          std::string(name(*(model_.compute_dtype = commonest.compute.value_or(DType::bf16)))));
  }

  /// The one list that serves all of a group's matrices, if there is one. A layer that has none of
  /// them gets whatever keeps the list short.
  [[nodiscard]] std::optional<std::string> list_for(Matrix group) const {
    std::vector<std::string> items(sizes_.size());
    for (std::size_t layer = 0; layer < sizes_.size(); ++layer) {
      for (const Matrix matrix : all<Matrix>()) {
        if (sizes_[layer][matrix] == 0 || matrix == Matrix::layers || !belongs_to(matrix, group))
          continue;
        std::string item = to_string(formats_[layer][matrix]);
        if (item == to_string(stored_format(model_, matrix, 0))) item = "auto";
        if (!items[layer].empty() && items[layer] != item) return std::nullopt;
        items[layer] = item;
      }
    }
    const auto first = std::ranges::find_if(items, std::not_fn(&std::string::empty));
    std::string latest = first != items.end() ? *first : "auto";
    for (std::string& item : items) latest = item = item.empty() ? latest : item;
    return layer_list_text(std::move(items));
  }

  void set_exceptions() {
    std::vector<Matrix> served;
    for (const Matrix matrix : all<Matrix>()) {
      if (std::ranges::any_of(served, [&](Matrix group) { return belongs_to(matrix, group); }))
        continue;
      const std::optional<std::string> list = list_for(matrix);
      if (!list) continue;
      served.push_back(matrix);
      if (*list != "auto") set(fmt::format("stored.{}", name(matrix)), *list);
    }
  }

  void set_optional_parts() {
    const auto mentioned = [&](const Json& word) {
      return scheme_.named.mentions(word.get<std::string>(), table_["tower_ends"]);
    };
    const StoredFormat towers = usual_format(Matrix::towers);
    if ((model_.vision.exists() || model_.audio.exists()) && towers.type &&
        std::ranges::none_of(table_["towers"], mentioned))
      set("stored.towers", to_string(towers));

    // A prediction layer is numbered after the others, or has a name of its own.
    const Matrix largest = model_.experts > 0 ? Matrix::experts_up : Matrix::mlp_up;
    std::vector<std::string> names = names_in(largest, "mtp.layers.0");
    for (const std::string& prefix : prefixes_)
      std::ranges::move(names_in(largest, fmt::format("{}.{}", prefix, model_.depth())),
                        std::back_inserter(names));
    if (model_.prediction.layers > 0 &&
        !scheme_.named.find(names).value_or(usual_format(largest)).type)
      set("prediction.quantised", "false");
  }

  void add_notes() {
    if (!scheme_.unknown.empty())
      shape_.notes.push_back(fmt::format(
          "some of its quantisation is not known ('{}'), so check its weights' size, or "
          "set job.weight_dtype",
          join(scheme_.unknown, "', '")));
    if (!scheme_.named.treats_experts_alike(model_.experts))
      shape_.notes.emplace_back(
          "its quantisation config names only some of a layer's experts, and all of them are taken "
          "to be stored as the first is");
    std::vector<std::string_view> lost = scheme_.named.unmatched();
    std::erase_if(lost, [&](std::string_view pattern) {
      const auto within = [&](const Json& word) {
        return pattern.find(word.get_ref<const std::string&>()) != std::string_view::npos;
      };
      for (Count ahead = 0; ahead <= model_.prediction.layers; ++ahead) {
        if (within(fmt::format("layers.{}", model_.depth() + ahead))) return true;
      }
      return std::ranges::any_of(table_["harmless"], within) ||
             std::ranges::any_of(table_["towers"], within);
    });
    if (lost.empty()) return;
    constexpr std::size_t most_named = 5;
    const std::size_t count = lost.size();
    lost.resize(std::min(count, most_named));
    shape_.notes.push_back(fmt::format(
        "its quantisation config names modules that match none of the model's matrices: {}{}",
        join(lost), count > most_named ? fmt::format(" and {} more", count - most_named) : ""));
  }

  ConfigShape& shape_;
  Model model_;
  Location where_;
  Json table_;
  Scheme scheme_;
  std::vector<EnumMap<Matrix, double>> sizes_;
  std::vector<EnumMap<Matrix, StoredFormat>> formats_;
  std::vector<std::string> prefixes_;
};

}  // namespace

void add_quantisation(ConfigShape& shape, Model model, const Json& config, const Location& where) {
  Quantiser(shape, std::move(model), config, where).run();
}

}  // namespace ridgesim::hugging_face
