#include "input/hugging_face/shape.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "input/hugging_face/family.hpp"
#include "input/hugging_face/formulas.hpp"
#include "workload/layer_list.hpp"

namespace ridgesim::hugging_face {
namespace {

constexpr const char* text_part = "text_config";

std::string as_written(const Json& value) {
  if (value.is_string()) return value;
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());
  if (!value.is_array()) return value.is_null() ? "auto" : value.dump();
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(as_written(item));
  return join(items, ",");
}

/// One object of a config, with the family that reads it.
struct Section {
  Json family;
  Json given;
  std::string name;  ///< Its key in the config, or nothing for the root.
};

class ShapeReader {
 public:
  explicit ShapeReader(const ConfigFile& file) : file_(file) {}

  ConfigShape read() {
    const Json& root = file_.root();
    const Json& text = member(root, text_part);
    for (const Json* object : {&text, &root}) {
      const Json& names = member(*object, "architectures");
      if (names.is_array() && !names.empty() && names[0].is_string()) architecture_ = names[0];
    }
    const std::string type = text_of(root, "model_type");
    if (!is_model_type(type) && is_model_type(text_of(text, "model_type"))) {
      shape_.notes.push_back(fmt::format(
          "'{}' is not a family that ridgesim knows, so only its text_config is read", type));
      architecture_.clear();
      read_section({family_of(text, text_part), text, text_part}, nullptr);
    } else {
      read_section({family_of(root, ""), root, ""}, nullptr);
    }
    note_unread();
    return std::move(shape_);
  }

 private:
  [[nodiscard]] Json family_of(const Json& object, const std::string& within) const {
    const std::string type = text_of(object, "model_type");
    if (is_model_type(type)) return family_named(type);
    throw InputError(
        file_.place("model_type", within), "model_type",
        fmt::format("{} a family that ridgesim can read. Import the model through PyTorch, with "
                    "ridgesim.Workload.from_torch, or describe it in YAML, starting from `ridgesim "
                    "show llama-3.1-8b --yaml`. The families are {}",
                    type.empty() ? "must name" : fmt::format("'{}' is not", type),
                    join(model_types())));
  }

  /// A value as the kind of thing that its default is, since in a formula 0 and "false" are true.
  [[nodiscard]] Json like_default(const Json& value, const Json& usual, const std::string& key,
                                  const std::string& within) const {
    if (value.is_null() || !(usual.is_boolean() || usual.is_number())) return value;
    Json plain =
        value.is_string() ? Json::parse(lower(value.get<std::string>()), nullptr, false) : value;
    if (usual.is_boolean() && (plain == 0 || plain == 1)) return plain == 1;
    if (usual.is_boolean() ? plain.is_boolean() : plain.is_number() || value.is_array())
      return plain;
    throw InputError(file_.place(key, within), key,
                     fmt::format("must be {}; mend it, or leave it out for {}",
                                 usual.is_boolean() ? "true or false" : "a number", usual.dump()));
  }

  /// Each key that the family reads, as the config gives it or else at its default.
  [[nodiscard]] Json keys_of(const Section& section) const {
    const Json& defaults = member(section.family, "reads");
    Json keys = defaults;
    const auto take = [&](const std::string& spelling, const std::string& key) {
      if (section.given.contains(spelling) && defaults.contains(key))
        keys[key] = like_default(section.given[spelling], defaults[key], spelling, section.name);
    };
    for (const auto& [key, usual] : defaults.items()) take(key, key);
    for (const auto& [alias, key] : member(section.family, "aliases").items()) {
      if (key.is_string() && !member(section.given, alias).is_null()) take(alias, key);
    }
    return keys;
  }

  /// The part of a config that `key` holds. A config without a text part has its keys at the root.
  [[nodiscard]] std::optional<Section> part_of(const Section& whole, const Json& keys,
                                               const std::string& key) const {
    const Json& usual = member(whole.family["reads"], key);
    const Json& given = member(keys, key).is_null() ? usual : keys[key];
    const Json& file = whole.family["parts"][key];
    if (given.is_null() || file.is_null()) return std::nullopt;
    if (!given.is_object())
      throw InputError(file_.place(key), key, "must be an object of keys; mend it");
    Section part{{}, given, key};
    const bool typed = key == text_part && !text_of(given, "model_type").empty();
    part.family = typed ? family_of(given, key) : family_named(file);
    if (part.family.contains("parts")) part.family = family_named(file);
    if (key == text_part && given == usual && member(whole.given, key).is_null()) {
      for (const auto& [name, value] : whole.given.items()) {
        if (knows(part.family, name) && name != "model_type") part.given[name] = value;
      }
      part.name.clear();
    }
    return part;
  }

  void read_section(const Section& section, const Json& parent) {
    const Json keys = keys_of(section);
    std::vector<std::string> parts;
    for (const auto& [key, file] : member(section.family, "parts").items())
      parts.insert(key == text_part ? parts.begin() : parts.end(), key);
    Json repeated;
    for (const std::string& key : parts) {
      const std::optional<Section> part = part_of(section, keys, key);
      if (part) read_section(*part, keys);
      if (part && key == text_part) repeated = part->given;
    }
    for (const auto& [key, value] : section.given.items()) {
      if (!knows(section.family, key) && !(repeated.contains(key) && repeated[key] == value))
        unread_.push_back(section.name.empty() ? key : section.name + "." + key);
      for (const std::string& inner : unknown_within(section.family, key, value))
        unread_.push_back(fmt::format("{} in {}", inner, key));
    }
    if (section.family.contains("modules")) shape_.modules.update(section.family["modules"]);

    Formulas formulas(keys, member(section.family, "let"));
    formulas.set("parent", parent);
    formulas.set("architecture", architecture_);
    try {
      apply(section, formulas);
    } catch (const InputError& error) {
      const Problem& problem = error.problems().front();
      throw InputError(file_.place(problem.key, section.name), problem.key, problem.message);
    }
  }

  void apply(const Section& section, Formulas& formulas) {
    const auto holds = [&](const Json& condition) {
      const Json value = formulas.evaluate(condition).value;
      return !value.is_null() && value != false;
    };
    formulas.set("model", model_);
    for (const auto& [key, formula] : member(section.family, "model").items()) {
      const Formulas::Result result = formulas.evaluate(formula);
      const bool needed = key == "layers" || key == "hidden" || key == "heads" || key == "vocab";
      if (needed && result.value.is_null() && section.given.contains(as_written(formula)))
        throw InputError(formula, "is null, or no finite number; give a whole number");
      if (result.value.is_null()) continue;
      model_[key] = result.value;
      set(key, as_written(result.value), result.key, section);
    }
    formulas.set("model", model_);
    for (const auto& [key, rule] : member(section.family, "refuses").items()) {
      if (holds(member(rule, "when"))) throw InputError(key, text_of(rule, "why"));
    }
    for (const auto& [key, formula] : member(section.family, "layers").items())
      set_list(key, formula, formulas, section);
    for (const auto& [note, condition] : member(section.family, "notes").items()) {
      if (holds(condition)) shape_.notes.push_back(note);
    }
  }

  /// A depth that is out of range is refused later, as any description's is.
  [[nodiscard]] Count depth() const {
    constexpr double deepest = 1e4;
    Count all = 0;
    for (const char* key : {"layers", "encoder_layers"}) {
      const Json& layers = member(model_, key);
      if (layers.is_number() && layers > 0 && layers <= deepest) all += layers.get<Count>();
    }
    return all;
  }

  void set_list(const std::string& key, const Json& formula, Formulas& formulas,
                const Section& section) {
    std::vector<std::string> items;
    std::string source;
    for (Count layer = 0; layer < depth(); ++layer) {
      formulas.set("layer", layer);
      const Formulas::Result result = formulas.evaluate(formula);
      items.push_back(result.value == false ? "auto" : as_written(result.value));
      if (source.empty()) source = result.key;
    }
    if (std::ranges::count(items, "auto") < std::ssize(items))
      set(key, layer_list_text(std::move(items)), source, section);
  }

  void set(const std::string& key, const std::string& value, const std::string& source,
           const Section& section) {
    Location where = file_.place(source, section.name);
    if (source.empty() || where.line == 0) where = file_.place("model_type");
    shape_.entries.push_back({"model." + key, value, where});
  }

  void note_unread() {
    constexpr std::size_t most_named = 40;
    if (unread_.empty()) return;
    const std::size_t more = unread_.size() - std::min(unread_.size(), most_named);
    unread_.resize(unread_.size() - more);
    shape_.notes.push_back(
        fmt::format("its config has keys that were not read, and that may change its shape: {}{}",
                    join(unread_), more > 0 ? fmt::format(" and {} more", more) : ""));
  }

  const ConfigFile& file_;
  std::string architecture_;
  Json model_ = Json::object();
  std::vector<std::string> unread_;
  ConfigShape shape_;
};

}  // namespace

ConfigShape read_shape(const ConfigFile& file) { return ShapeReader(file).read(); }

}  // namespace ridgesim::hugging_face
