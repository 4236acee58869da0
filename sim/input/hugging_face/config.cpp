#include "input/hugging_face/config.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "input/description.hpp"
#include "input/hugging_face/quantisation.hpp"
#include "input/text_file.hpp"

namespace ridgesim {
namespace hugging_face {
namespace {

struct QuantisationConfig {
  Json keys;
  std::string key;
  Location where;
};

std::optional<ConfigFile> file_beside(const std::optional<std::filesystem::path>& folder,
                                      const char* name) {
  std::error_code ignored;
  if (!folder || !std::filesystem::exists(*folder / name, ignored)) return std::nullopt;
  return ConfigFile(read_text(*folder / name, largest_description), (*folder / name).string());
}

/// ModelOpt's file says more than what it leaves in the config, so it wins key by key.
std::optional<QuantisationConfig> find_quantisation(
    const ConfigFile& file, const std::optional<std::filesystem::path>& folder) {
  std::optional<QuantisationConfig> found;
  const Json& root = file.root();
  for (const Json* object : {&member(root, "text_config"), &root}) {
    for (const char* key : {"compression_config", "quantization_config", "quantization"}) {
      const Json& keys = member(*object, key);
      if (keys.is_null() || keys.empty() || keys == false) continue;
      if (!keys.is_object())
        throw InputError(file.place(key), key, "must be an object of keys; mend it");
      found = {member(keys, "quantization").is_object() ? keys["quantization"] : keys, key,
               file.place(key)};
      if (object != &root) found->keys["in_text_config"] = true;
    }
  }
  if (const auto side = file_beside(folder, "hf_quant_config.json")) {
    const Json& keys = side->root().value("quantization", side->root());
    if (!keys.is_object())
      throw InputError(side->place("quantization"), "quantization", "must be an object of keys");
    Json all = found ? found->keys : Json::object();
    all.update(keys);
    all.emplace("quant_method", "modelopt");
    found = {all, "quantization", side->place("quantization")};
  } else if (const auto own = found ? std::nullopt : file_beside(folder, "quantize_config.json")) {
    found = {own->root(), "bits", own->place("bits")};
    found->keys.emplace("quant_method", "gptq");
  }
  if (found && root.contains("expert_dtype"))
    found->keys.emplace("expert_dtype", root["expert_dtype"]);
  return found;
}

}  // namespace
}  // namespace hugging_face

bool is_hf_config(const std::string& text, const std::string& file) {
  if (!trim(text).starts_with('{'))
    return file.ends_with("config.json") && trim(text).find_first_of("/`") == 0;
  const auto mentions = [&](const char* key) {
    return text.find(fmt::format("\"{}\"", key)) != std::string::npos;
  };
  return mentions("model_type") || mentions("architectures") || mentions("hidden_size") ||
         file.ends_with("config.json");
}

Entries read_hf_config(const std::string& text, const std::string& file,
                       const std::optional<std::filesystem::path>& folder) {
  using namespace hugging_face;
  const ConfigFile config(text, file);
  ConfigShape shape = read_shape(config);
  const Model model = make_workload(shape.entries).model;

  // A family's defaults may describe parts that this model lacks.
  for (const std::string& key : idle_keys(model)) {
    std::erase_if(shape.entries,
                  [&](const Entry& entry) { return (entry.key + ".").starts_with(key + "."); });
  }
  if (const auto quantisation = find_quantisation(config, folder)) {
    try {
      add_quantisation(shape, model, quantisation->keys, quantisation->where);
    } catch (const InputError& error) {
      throw InputError(quantisation->where, quantisation->key, error.problems().front().message);
    }
  }
  shape.entries.push_back({"model.note", join(shape.notes, "; "), config.place("model_type")});
  return shape.entries;
}

}  // namespace ridgesim
