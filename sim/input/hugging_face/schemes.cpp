#include "input/hugging_face/schemes.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/units.hpp"

namespace ridgesim::hugging_face {
namespace {

/// The first of these keys that is given. Throws InputError unless it is a number.
double number_of(const Json& object, std::initializer_list<const char*> keys, double usual) {
  for (const char* key : keys) {
    const Json& value = member(object, key);
    if (!value.is_null())
      return value.is_number()
                 ? value.get<double>()
                 : parse_number(value.is_string() ? value.get<std::string>() : value.dump());
  }
  return usual;
}

/// Weights of `width` bits, with `shared` more for each group. A group of 0 or -1 is a whole row,
/// whose scales are too small to count.
StoredFormat grouped(DType type, double width, double shared, double group) {
  constexpr double negligible = 0.01;
  if (width < 1 || width > 32)
    throw InputError("", fmt::format("gives weights {} bits; give from 1 to 32", width));
  if (width >= 16) return {};
  const double all = width + (group >= 1 ? shared / group : 0);
  const bool usual = std::abs(all - 8 * size_of(type).value) < negligible;
  return {type, usual ? 0 : std::round(all * 1e4) / 1e4};
}

StoredFormat integers(double width, double shared, double group) {
  return grouped(width <= 4 ? DType::int4 : DType::int8, width, shared, group);
}

/// The MX types have a scale of 8 bits for 32 values, and NVFP4, which is fp4, one for 16.
StoredFormat floats(double width, double group) {
  constexpr double mx_group = 32;
  if (width == 4) return grouped(group == mx_group ? DType::mxfp4 : DType::fp4, width, 8, group);
  if (width == 6) return {DType::mxfp6};
  return group == mx_group ? StoredFormat{DType::mxfp8} : grouped(DType::fp8, width, 16, group);
}

class SchemeReader {
 public:
  SchemeReader(const Json& config, const Json& table) : config_(config), table_(table) {}

  Scheme read() {
    const std::string method = lower(
        text_of(config_, config_.contains("qformat_weight") ? "qformat_weight" : "quant_method"));
    // ModelOpt may narrow some layers of an fp8 checkpoint. Those that it ignores stay in fp8.
    if (method == "fp8" && config_.contains("quantized_layers")) {
      linear({DType::fp8, 0, DType::fp8});
    } else {
      for (const Json& key : table_["ignore_lists"])
        name_all(member(config_, key.get<std::string>()), {});
    }
    read_cache();
    const std::string algorithm = lower(text_of(config_, "quant_algo"));
    if (config_.contains("quantized_layers") || table_["algorithms"].contains(algorithm)) {
      model_optimizer();
    } else if (config_.contains("config_groups")) {
      compressed_tensors();
    } else if (method == "fp8" || method == "fp8_e4m3" || method == "fbgemm_fp8" ||
               method == "float8") {
      linear({DType::fp8, 0, DType::fp8});
    } else if (const auto type = named<DType>(method); type && bits(*type) < 16) {
      microscaled(*type);
    } else if (method == "bitsandbytes" || config_.contains("load_in_4bit") ||
               config_.contains("load_in_8bit")) {
      bits_and_bytes();
    } else if (method == "quark") {
      quark();
    } else if (method.empty() && is_mlx()) {
      mlx();
    } else if (config_.contains("bits") || method == "awq" || method == "gptq") {
      packed_integers(method);
    } else if (!algorithm.empty() || !method.starts_with("modelopt") || !scheme_.cache) {
      scheme_.unknown.push_back(algorithm.empty() ? method : algorithm);
    }
    if (const std::string experts = lower(text_of(config_, "expert_dtype")); experts == "fp4")
      scheme_.usual.try_emplace(Matrix::experts, StoredFormat{DType::mxfp4, 0, DType::fp8});
    return std::move(scheme_);
  }

 private:
  void name_all(const Json& patterns, const StoredFormat& format) {
    for (const Json& pattern : patterns) {
      if (pattern.is_string()) scheme_.named.add(pattern, format);
      if (pattern.is_array()) name_all(pattern, format);
    }
  }

  /// Every linear module but the head, with those of the towers.
  void linear(const StoredFormat& format) {
    scheme_.usual[Matrix::layers] = scheme_.usual[Matrix::towers] = format;
  }

  void read_cache() {
    const Json& scheme = member(config_, "kv_cache_scheme");
    std::string label = lower(scheme.is_string() ? scheme.get<std::string>()
                                                 : text_of(config_, "kv_cache_quant_algo"));
    if (scheme.is_object())
      label = fmt::format("{}{}", text_of(scheme, "type") == "int" ? "int" : "fp",
                          number_of(scheme, {"num_bits"}, 8));
    if (!member(config_, "kv_cache_quant_config").empty()) label = "fp8";
    scheme_.cache = named<DType>(label);
    if (!scheme_.cache && !label.empty() && label != "none")
      scheme_.unknown.push_back("a cache in " + label);
  }

  StoredFormat algorithm_of(const Json& settings) {
    const std::string label = lower(text_of(settings, "quant_algo"));
    const std::string written = text_of(table_["algorithms"], label);
    if (written.empty()) {
      if (std::ranges::count(scheme_.unknown, label) == 0) scheme_.unknown.push_back(label);
      return {};
    }
    const auto [known, added] = algorithms_.try_emplace(written);
    if (added) known->second = parse_stored_formats(written).front().value_or(StoredFormat{});
    StoredFormat format = known->second;
    const double zero_point = member(settings, "has_zero_point") == true ? 16 : 0;
    if (format.type == DType::int4)
      format.bits = integers(4, 16 + zero_point, number_of(settings, {"group_size"}, 128)).bits;
    if (format.type == DType::fp4)
      format.bits = grouped(DType::fp4, 4, 8, number_of(settings, {"group_size"}, 16)).bits;
    return format;
  }

  void model_optimizer() {
    for (const auto& [module, settings] : member(config_, "quantized_layers").items())
      scheme_.named.add(module, algorithm_of(settings));
    if (table_["algorithms"].contains(lower(text_of(config_, "quant_algo"))))
      linear(algorithm_of(config_));
  }

  static StoredFormat compressed(const Json& settings) {
    if (!settings.is_object()) return {};
    const double width = number_of(settings, {"num_bits"}, 8);
    const double group = number_of(settings, {"group_size"}, 0);
    if (text_of(settings, "type") == "float") return floats(width, group);
    return integers(width, 16 + (member(settings, "symmetric") == false ? width : 0), group);
  }

  /// A module's own name comes before any expression that matches it.
  void compressed_tensors() {
    std::vector<std::pair<Json, StoredFormat>> expressions;
    for (const Json& group : config_["config_groups"]) {
      StoredFormat format = compressed(member(group, "weights"));
      if (format.type) format.compute = compressed(member(group, "input_activations")).type;
      const Json& targets = member(group, "targets");
      for (const Json& target : targets.empty() ? Json::array({"Linear"}) : targets) {
        if (target == "Linear") {
          linear(format);
          if (!lower(text_of(config_, "quant_method")).starts_with("modelopt"))
            scheme_.usual[Matrix::head] = format;
        } else if (target == "Embedding") {
          scheme_.usual[Matrix::embedding] = format;
        } else if (target.is_string() && target.get_ref<const std::string&>().starts_with("re:")) {
          expressions.emplace_back(target, format);
        } else {
          name_all(target, format);
        }
      }
    }
    for (const auto& [target, format] : expressions) name_all(target, format);
    const std::string sparsity = text_of(member(config_, "sparsity_config"), "format");
    if (!sparsity.empty() && sparsity != "dense") scheme_.unknown.push_back(sparsity);
  }

  /// transformers applies MXFP4 to the routed experts alone, and computes with them in 16 bits.
  void microscaled(DType type) {
    if (type == DType::mxfp4) {
      scheme_.usual[Matrix::experts] = scheme_.usual[Matrix::mlp] = {type};
    } else {
      const DType own = type == DType::nvfp4 ? DType::fp4 : type;
      linear({own, 0, own == DType::int4 ? std::nullopt : std::optional(own)});
    }
  }

  /// Four-bit weights have an fp32 scale for every 64, which may itself be quantised to 8 bits in
  /// blocks of 256.
  void bits_and_bytes() {
    const auto on = [&](const char* key) { return member(config_, key) == true; };
    if (on("load_in_4bit") || on("_load_in_4bit")) {
      linear(integers(4, on("bnb_4bit_use_double_quant") ? 8 + 32.0 / 256 : 32, 64));
    } else if (on("load_in_8bit") || on("_load_in_8bit")) {
      linear({DType::int8, 0, DType::int8});
    }
  }

  /// Where there are several stages, the last gives what is stored.
  static StoredFormat quark_tensor(const Json& stages) {
    const Json& settings = stages.is_array() && !stages.empty() ? stages.back() : stages;
    const std::string type = text_of(settings, "dtype");
    const std::size_t digit = type.find_first_of("23468");
    if (digit == std::string::npos || type.ends_with("16")) return {};
    const double width = type[digit] - '0';
    const double group = number_of(settings, {"group_size"}, 0);
    return type.starts_with("fp") ? floats(width, group) : integers(width, 16 + width, group);
  }

  void quark() {
    const auto format_of = [](const Json& settings) {
      StoredFormat format = quark_tensor(member(settings, "weight"));
      if (format.type) format.compute = quark_tensor(member(settings, "input_tensors")).type;
      return format;
    };
    for (const auto& [module, settings] : member(config_, "layer_quant_config").items())
      scheme_.named.add(module, format_of(settings));
    const StoredFormat format = format_of(member(config_, "global_quant_config"));
    linear(format);
    if (!format.type) scheme_.unknown.emplace_back("quark");
  }

  /// MLX names no method, and has no keys but these and its modules' names.
  [[nodiscard]] bool is_mlx() const {
    for (const auto& [key, value] : config_.items()) {
      const bool module =
          key.find('.') != std::string::npos || value.is_object() || key == "lm_head";
      if (!module && key != "bits" && key != "group_size" && key != "mode" &&
          key != "in_text_config")
        return false;
    }
    return config_.contains("bits");
  }

  /// Each group has a 16-bit scale and a 16-bit offset. A module's own settings are under its name.
  void mlx() {
    const auto format_of = [&](const Json& settings) {
      const double width = number_of(settings, {"bits"}, number_of(config_, {"bits"}, 4));
      const double group =
          number_of(settings, {"group_size"}, number_of(config_, {"group_size"}, 64));
      const std::string mode = text_of(settings, "mode");
      return mode.empty() || mode == "affine" ? integers(width, 32, group) : floats(width, group);
    };
    for (const auto& [module, settings] : config_.items()) {
      if (settings.is_object()) scheme_.named.add(module, format_of(settings));
      if (settings == false) scheme_.named.add(module, {});
    }
    using enum Matrix;
    for (const Matrix matrix : {layers, index_weights, router, mixing, embedding, head})
      scheme_.usual[matrix] = format_of(config_);
  }

  /// AWQ, GPTQ and their kin keep a 16-bit scale and a packed zero point for each group.
  void packed_integers(const std::string& method) {
    const auto format_of = [&](const Json& settings) {
      const auto given = [&](std::initializer_list<const char*> keys, double usual) {
        return number_of(settings, keys, number_of(config_, keys, usual));
      };
      const double width = given({"bits", "w_bit"}, 4);
      return integers(width, 16 + width, given({"group_size", "q_group_size"}, 128));
    };
    for (const auto& [rule, settings] : member(config_, "dynamic").items()) {
      const bool skips = rule.starts_with("-:");
      scheme_.named.add("re:" + rule.substr(skips || rule.starts_with("+:") ? 2 : 0),
                        skips ? StoredFormat{} : format_of(settings));
    }
    for (const auto& [module, settings] : member(config_, "extra_config").items())
      scheme_.named.add(module, format_of(settings));
    const StoredFormat format = format_of(config_);
    const Json& only = member(config_, "modules_in_block_to_quantize");
    name_all(only, format);
    if (only.empty()) scheme_.usual[Matrix::layers] = format;
    if (member(config_, "lm_head") == true) scheme_.usual[Matrix::head] = format;
    if (std::ranges::count(table_["packed_methods"], Json(method)) == 0 && !method.empty())
      scheme_.unknown.push_back(fmt::format("the scales of {}, taken to be like GPTQ's", method));
  }

  const Json& config_;
  const Json& table_;
  Scheme scheme_;
  std::map<std::string, StoredFormat> algorithms_;
};

}  // namespace

Scheme read_scheme(const Json& config, const Json& table) {
  return SchemeReader(config, table).read();
}

}  // namespace ridgesim::hugging_face
