#include "input/hf_config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "base/text.hpp"
#include "base/units.hpp"
#include "input/presets.hpp"
#include "input/yaml_reader.hpp"

namespace ridgesim {
namespace {

using Json = nlohmann::json;

/// Python writes Infinity and NaN, which JSON lacks.
std::string with_nulls(const std::string& text) {
  std::string result;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    const auto special = std::to_array<std::string_view>({"-Infinity", "Infinity", "NaN"});
    const auto* found = std::find_if(special.begin(), special.end(),
                                     [&](auto word) { return rest.starts_with(word); });
    if (!in_string && found != special.end()) {
      result += "null";
      i += found->size() - 1;
      continue;
    }
    result += text[i];
    if (text[i] == '"') in_string = !in_string;
    if (in_string && text[i] == '\\' && i + 1 < text.size()) result += text[++i];
  }
  return result;
}

int line_at(const std::string& text, std::size_t offset) {
  return 1 + static_cast<int>(std::count(
                 text.begin(),
                 text.begin() + static_cast<std::ptrdiff_t>(std::min(offset, text.size())), '\n'));
}

using Values = std::map<std::string, std::string>;

std::string scalar(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

/// Dotted keys, with lists joined by commas. A null is kept, because it overrides a default.
void flatten(const Json& object, const std::string& prefix, Values& values) {
  for (const auto& [key, value] : object.items()) {
    if (value.is_object()) {
      flatten(value, prefix + key + ".", values);
    } else if (value.is_array()) {
      std::vector<std::string> items;
      for (const Json& item : value) items.push_back(scalar(item));
      values[prefix + key] = join(items, ",");
    } else {
      values[prefix + key] = value.is_null() ? "" : scalar(value);
    }
  }
}

Json parse(const std::string& text, const std::string& file) {
  const std::string plain = with_nulls(text);
  const auto limit_depth = [&](int depth, Json::parse_event_t, Json&) {
    constexpr int deepest = 32;
    if (depth > deepest)
      throw InputError(
          {file}, "",
          fmt::format("nests more than {} deep; check that it is the right file", deepest));
    return true;
  };
  try {
    return Json::parse(plain, limit_depth, true, true);
  } catch (const Json::parse_error& error) {
    throw InputError({file, line_at(plain, error.byte)}, "",
                     "is not valid JSON; look for a stray comma, quote or bracket here");
  } catch (const Json::exception&) {
    throw InputError({file}, "", "holds a number too large to read; mend it");
  }
}

class Importer {
 public:
  Importer(const std::string& text, const std::string& file) : text_(text), file_(file) {
    const Json root = parse(text, file);
    if (root.is_object()) flatten(root, "", config_);
    if (root.is_object() && root.contains("text_config") && root["text_config"].is_object()) {
      flatten(root["text_config"], "", config_);
      if (root.contains("vision_config")) notes_.emplace_back("the vision tower is left out");
    }
    const Preset* table = find_preset("families", {"hugging-face"});
    for (const Entry& entry : read_yaml(std::string(table->text), std::string(table->path)))
      table_[entry.key] = entry.value;
  }

  Entries entries() {
    adopt_family();
    for (const auto& [key, names] : section("keys.")) {
      for (const std::string& name : split(names, ",")) {
        if (!has(name)) continue;
        set(key, config_[name], name);
        break;
      }
    }
    read_widths();
    read_mixers();
    read_experts();
    read_quantisation();
    set("note", join(notes_, "; "), "model_type");
    return entries_;
  }

 private:
  [[nodiscard]] Values section(const std::string& prefix) const {
    Values values;
    for (auto entry = table_.lower_bound(prefix);
         entry != table_.end() && entry->first.starts_with(prefix); ++entry) {
      values[entry->first.substr(prefix.size())] = entry->second;
    }
    return values;
  }
  [[nodiscard]] Location place(const std::string& config_key) const {
    const auto offset = text_.find('"' + config_key.substr(config_key.rfind('.') + 1) + '"');
    return {file_, offset == std::string::npos ? 0 : line_at(text_, offset)};
  }
  void set(const std::string& key, const std::string& value, const std::string& config_key) {
    entries_.push_back({"model." + key, value, place(config_key)});
  }
  [[nodiscard]] bool has(const std::string& key) const {
    return config_.contains(key) && !config_.at(key).empty();
  }
  [[nodiscard]] bool is(const std::string& key, const char* value) const {
    return has(key) && config_.at(key) == value;
  }
  [[nodiscard]] double number(const std::string& key, const std::string& text) const {
    try {
      return parse_number(text);
    } catch (const InputError& error) {
      throw InputError(place(key), key, error.what());
    }
  }
  [[nodiscard]] double number(const std::string& key) const {
    return has(key) ? number(key, config_.at(key)) : 0;
  }
  [[nodiscard]] double own(const std::string& key) const {
    const Entry* entry = find_entry(entries_, "model." + key);
    return entry != nullptr ? number(key, entry->value) : 0;
  }

  void adopt_family() {
    const std::string type = config_["model_type"];
    std::string prefix = "families." + type + ".";
    if (type.empty() || section(prefix).empty()) {
      std::vector<std::string> known;
      for (const auto& [key, value] : section("families."))
        known.push_back(key.substr(0, key.find('.')));
      known.erase(std::unique(known.begin(), known.end()), known.end());
      throw InputError(place("model_type"), "model_type",
                       fmt::format("'{}' is not a family that ridgesim can read; describe the "
                                   "model in YAML, starting from "
                                   "`ridgesim show llama-3.1-8b --yaml`. The families are {}",
                                   type, join(known)));
    }
    std::vector<std::string> lineage{prefix};
    while (table_.contains(lineage.back() + "like"))
      lineage.push_back("families." + table_[lineage.back() + "like"] + ".");
    for (const std::string& family : lineage) config_.merge(section(family + "defaults."));
    for (auto family = lineage.rbegin(); family != lineage.rend(); ++family) {
      for (const auto& [key, value] : section(*family + "model.")) set(key, value, "model_type");
      for (const auto& [key, value] : section(*family + "keys.")) table_["keys." + key] = value;
    }
  }

  void read_widths() {
    const auto derive = [&](const char* key, double value, const char* from) {
      set(key, fmt::format("{:.0f}", value), from);
    };
    if (has("expansion_ratio"))
      derive("ffn", own("hidden") * number("expansion_ratio"), "expansion_ratio");
    if (is("multi_query", "true") && !is("new_decoder_architecture", "true"))
      set("kv_heads", "1", "multi_query");
    if (is("new_decoder_architecture", "true"))
      set("parallel_block", "true", "new_decoder_architecture");
    if (is("is_gated_act", "true") || config_["feed_forward_proj"].starts_with("gated"))
      set("mlp", "swiglu", "feed_forward_proj");
    if (has("word_embed_proj_dim") && number("word_embed_proj_dim") != own("hidden"))
      set("embedding_width", config_["word_embed_proj_dim"], "word_embed_proj_dim");
    if (has("num_nextn_predict_layers") && number("num_nextn_predict_layers") > 0)
      notes_.emplace_back("multi-token prediction layers are left out");
    if (!has("patch_size")) return;
    const double patch = number("patch_size");
    const auto labels = std::count_if(config_.begin(), config_.end(), [](const auto& pair) {
      return pair.first.starts_with("id2label.");
    });
    derive("patch_features", patch * patch * number("num_channels"), "patch_size");
    derive("positions", std::pow(std::floor(number("image_size") / std::max(patch, 1.0)), 2) + 1,
           "image_size");
    derive("vocab", std::max({static_cast<double>(labels), number("num_labels"), 1.0}), "id2label");
  }

  /// Turns each layer's label into a word by a section of the table.
  void translate(const char* key, const std::vector<std::string>& labels,
                 const std::string& config_key) {
    const Values words = section(fmt::format("{}.", key));
    std::vector<std::string> pattern;
    for (const std::string& label : labels) {
      if (!words.contains(label))
        throw InputError(
            place(config_key), config_key,
            fmt::format("layers of type '{}' cannot be read; describe the model in YAML", label));
      pattern.push_back(words.at(label));
    }
    set(key, join(pattern, ","), config_key);
  }

  /// `usual` in each layer but those that `special` picks.
  template <class Pick>
  void by_layer(const char* key, const char* usual, const char* other,
                const std::string& config_key, const Pick& special) {
    constexpr double most_layers = 1e4;
    std::vector<std::string> pattern;
    for (int layer = 0; layer < std::min(own("layers"), most_layers); ++layer)
      pattern.emplace_back(special(layer) ? other : usual);
    set(key, join(pattern, ","), config_key);
  }
  void every_nth(const char* key, const char* usual, const char* nth,
                 const std::string& config_key) {
    by_layer(key, usual, nth, config_key, [&](int layer) {
      return std::fmod(layer + 1, std::max(1.0, number(config_key))) == 0;
    });
  }

  void read_mixers() {
    if (is("use_sliding_window", "false")) set("window", "0", "use_sliding_window");
    if (has("attention_chunk_size")) set("chunked_window", "true", "attention_chunk_size");
    if (has("hybrid_override_pattern")) {
      std::vector<std::string> labels;
      for (const char letter : config_["hybrid_override_pattern"]) labels.emplace_back(1, letter);
      translate("mixers", labels, "hybrid_override_pattern");
      translate("feed_forwards", labels, "hybrid_override_pattern");
    } else if (has("layer_types")) {
      translate("mixers", split(config_["layer_types"], ","), "layer_types");
    } else if (has("full_attention_interval")) {
      every_nth("mixers", "recurrent", "attention", "full_attention_interval");
    } else if (own("window") > 0 && has("no_rope_layers")) {
      translate("mixers", split(config_["no_rope_layers"], ","), "no_rope_layers");
    } else if (own("window") > 0 && has("sliding_window_pattern")) {
      every_nth("mixers", "window", "attention", "sliding_window_pattern");
    } else if (own("window") > 0 && has("max_window_layers")) {
      by_layer("mixers", "attention", "window", "max_window_layers",
               [&](int layer) { return layer >= number("max_window_layers"); });
    }
  }

  void read_experts() {
    if (own("experts") == 0) set("top_k", "0", "model_type");
    if (own("experts") == 0 || has("hybrid_override_pattern")) return;
    const std::vector<std::string> dense = split(config_["mlp_only_layers"], ",");
    const std::vector<std::string> sparse = split(config_["moe_layers"], ",");
    const double step =
        std::max({1.0, number("decoder_sparse_step"), number("interleave_moe_layer_step")});
    const double frequency = std::max(1.0, number("moe_layer_freq"));
    by_layer("feed_forwards", "dense", "experts", "model_type", [&](int layer) {
      const auto lists = [&](const auto& list) {
        return std::find(list.begin(), list.end(), std::to_string(layer)) != list.end();
      };
      return sparse.empty() ? std::fmod(layer + 1, step) == 0 && std::fmod(layer, frequency) == 0 &&
                                  !lists(dense)
                            : lists(sparse);
    });
  }

  void read_quantisation() {
    const std::string group = "quantization_config.";
    const auto first = config_.lower_bound(group);
    if (first == config_.end() || !first->first.starts_with(group)) return;
    const Values types = section("quantisation.");
    const std::string weights = group + "config_groups.group_0.weights.";
    const std::string method = config_[group + "quant_method"];
    for (const std::string& label :
         {method, config_[group + "quant_algo"],
          config_[weights + "type"] + config_[weights + "num_bits"],
          "int" + config_[group + "bits"],
          std::string(is(group + "load_in_4bit", "true") ? "int4" : ""),
          std::string(is(group + "load_in_8bit", "true") ? "int8" : "")}) {
      if (!types.contains(lower(label))) continue;
      set("weight_dtype", types.at(lower(label)), "quantization_config");
      const std::string skipped = config_[group + "modules_to_not_convert"];
      if (own("experts") > 0 && skipped.find("*.self_attn") != std::string::npos)
        set("only_experts_quantised", "true", "modules_to_not_convert");
      else if (skipped.find("layers.") != std::string::npos)
        notes_.emplace_back(
            "every layer is taken as quantised, though the checkpoint leaves some out");
      return;
    }
    notes_.push_back(
        fmt::format("its quantisation ('{}') is not known, so set job.weight_dtype", method));
  }

  const std::string& text_;
  const std::string& file_;
  Values config_;
  Values table_;
  Entries entries_;
  std::vector<std::string> notes_;
};

}  // namespace

bool is_hf_config(const std::string& text, const std::string& file) {
  if (!trim(text).starts_with('{')) return false;
  const auto mentions = [&](const char* key) {
    return text.find(fmt::format("\"{}\"", key)) != std::string::npos;
  };
  return mentions("model_type") || mentions("architectures") || mentions("hidden_size") ||
         file.ends_with("config.json");
}

Entries read_hf_config(const std::string& text, const std::string& file) {
  return Importer(text, file).entries();
}

}  // namespace ridgesim
