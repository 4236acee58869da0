#include "reference/schema.hpp"

#include <fmt/format.h>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "input/json_text.hpp"
#include "input/presets.hpp"
#include "study/metrics.hpp"
#include "study/scenario.hpp"

namespace ridgesim {

namespace {

constexpr std::string_view number = R"(^\s*\+?[0-9.][0-9.,_]*([eE][+-]?[0-9]+)?\s*)";

Json any_of(std::vector<Json> forms) { return {{"anyOf", std::move(forms)}}; }
Json text_like(const std::string& pattern) { return {{"type", "string"}, {"pattern", pattern}}; }
Json texts() {
  return any_of({{{"type", "string"}}, {{"type", "array"}, {"items", {{"type", "string"}}}}});
}

/// A preset, which editors then offer, or a path.
Json reference_to(const Folders& folders) {
  return any_of({{{"enum", preset_names(folders)}}, {{"type", "string"}}});
}

Json numeric(const Field& field, const char* type) {
  if (!field.unit.empty())
    return any_of({text_like(fmt::format(R"({}[^\s0-9.].*$)", number)), {{"const", 0}}});
  return any_of({{{"type", type}, {"minimum", field.least}, {"maximum", field.most}},
                 text_like(fmt::format("{}[kMBGT%]?$", number))});
}

Json or_auto(Json schema) { return any_of({std::move(schema), {{"const", "auto"}}}); }

Json schema_of(const Field& field) {
  const Json flag = any_of({{{"type", "boolean"}}, {{"enum", {"yes", "no", "on", "off", 0, 1}}}});
  const Json text{{"type", Json::array({"string", "number", "array"})}};
  Json schema = std::visit(
      Overloaded{
          [&](Count*) {
            return field.takes_auto ? or_auto(numeric(field, "integer"))
                                    : numeric(field, "integer");
          },
          [&](double*) { return numeric(field, "number"); },
          [&](std::optional<Count>*) { return or_auto(numeric(field, "integer")); },
          [&](bool*) { return Json(flag); }, [&](std::optional<bool>*) { return or_auto(flag); },
          [&](std::string*) { return Json(text); }, [&](const Field::Text&) { return Json(text); },
          [](const Field::Choice& choice) {
            const Json names{
                {"enum", std::vector<std::string>(choice.names.begin(), choice.names.end())}};
            return choice.optional ? or_auto(names) : names;
          },
          [](const Field::List&) { return Json::object(); }},
      field.target);
  schema["description"] = fmt::format("{} ({})", field.help, field.range());
  return schema;
}

/// Dotted keys are allowed, as a file allows them, but not checked.
Json group(Json properties) {
  return {{"type", "object"},
          {"properties", std::move(properties)},
          {"patternProperties", {{R"(\.)", true}, {"^<<$", true}}},
          {"additionalProperties", false}};
}

Json named_parts(Json part) {
  part["properties"]["name"] = {{"type", Json::array({"string", "number"})},
                                {"description", "Its name, with no dots, commas or spaces"}};
  Json item = part;
  item["required"] = {"name"};
  return any_of(
      {{{"type", "array"}, {"items", item}}, {{"type", "object"}, {"additionalProperties", part}}});
}

/// Every list in the table has one part, named NAME.
Json group_of(const FieldTable& table, const std::string& prefix) {
  Json properties = Json::object();
  for (const Field& field : table) {
    if (!field.key.starts_with(prefix)) continue;
    const std::string name =
        field.key.substr(prefix.size(), field.key.find('.', prefix.size()) - prefix.size());
    if (properties.contains(name)) continue;
    if (std::holds_alternative<Field::List>(field.target) && field.key == prefix + name) {
      properties[name] = named_parts(group_of(table, field.key + ".NAME."));
      properties[name]["description"] = field.help;
    } else {
      properties[name] =
          field.key == prefix + name ? schema_of(field) : group_of(table, prefix + name + ".");
    }
  }
  return group(properties);
}

void allow_reference(Json& schema, const char* part, const Folders& folders) {
  Json& own = schema["properties"][part];
  own["properties"]["extends"] = reference_to(folders);
  own = any_of({reference_to(folders), own});
}

Json machine_schema() {
  Machine machine;
  machine.chip.caches = {{.name = "NAME"}};
  machine.chip.memory_tiers = {{.name = "NAME"}};
  machine.network = {{.name = "NAME"}};
  Json schema = group_of(fields_of(machine), "");
  allow_reference(schema, "chip", {"chips", "families"});
  allow_reference(schema, "software", {"software"});
  schema["properties"]["extends"] =
      any_of({reference_to({"systems", "chips", "software", "families"}), texts()});
  return schema;
}

Json workload_schema() {
  Workload workload;
  FieldTable table = fields_of(workload);
  CustomGraph graph{.operators = {{.name = "NAME"}},
                    .blocks = {{.name = "NAME", .tensors = {{.name = "NAME"}}}}};
  declare(Fields(table) / "graph", graph);
  Json schema = group_of(table, "");
  allow_reference(schema, "model", {"models"});
  for (const char* pool : {"prefill", "experts"}) {
    Json& keys = schema["properties"]["job"]["properties"][pool]["properties"];
    keys["chip"] = any_of({reference_to({"chips"}), {{"type", "object"}}});
    keys["network"] = {{"type", Json::array({"array", "object"})}};
  }
  schema["properties"]["extends"] = any_of({reference_to({"jobs", "models"}), texts()});
  schema["properties"]["launch"] = {
      {"type", "object"},
      {"description", "The chips and the software of the launch, which replace the machine's"},
      {"propertyNames", {{"pattern", "^(chips|software(\\..+)?)$"}}}};
  return schema;
}

Json study_schema() {
  const auto about = [](Json schema, const char* help) {
    schema["description"] = help;
    return schema;
  };
  const Json text{{"type", "string"}};
  std::vector<std::string> names{"chips"};
  for (const Metric& metric : metrics()) names.emplace_back(metric.key);
  const Json metric{{"enum", names}};
  const Json several = any_of({metric, {{"type", "array"}, {"items", metric}}});
  Json keys{{"set", about({{"type", "object"}}, "Keys to hold, each with one value")},
            {"sweep", about({{"type", "object"}}, "Keys to sweep, each with a list or a range")}};
  keys["machine"] = keys["machines"] =
      about(any_of({reference_to({"systems", "chips"}), texts()}), "Presets or files");
  keys["workload"] = keys["workloads"] =
      about(any_of({reference_to({"jobs", "models"}), texts()}), "Presets or files");
  const Json claim = group({{"label", text},
                            {"case", text},
                            {"over", text},
                            {"metric", metric},
                            {"value", {{"type", Json::array({"string", "number"})}}},
                            {"source", text}});
  const Json cases = named_parts(group(keys));
  const Json mix = named_parts(group({{"workload", keys["workload"]},
                                      {"weight", {{"type", "number"}, {"exclusiveMinimum", 0}}},
                                      {"set", keys["set"]},
                                      {"sweep", keys["sweep"]}}));
  keys.update({{"name", text},
               {"description", text},
               {"note", text},
               {"cases", about(cases, "Each may have its own machine, workload, set and sweep")},
               {"samples", about({{"type", "integer"}, {"minimum", 0}},
                                 "Points of a Latin hypercube, in place of the grid")},
               {"seed", {{"type", "integer"}, {"minimum", 0}}},
               {"mix", about(mix, "For design: the workloads, each with its weight and own keys")},
               {"evaluations", about({{"type", "integer"}, {"minimum", 1}},
                                     "For design: the designs to simulate")},
               {"require", about(texts(), "Constraints, such as area_mm2<=800")},
               {"maximize", several},
               {"minimize", several},
               {"show", about(several, "Columns of the table")},
               {"published", about(named_parts(claim), "Figures to print beside the results")}});
  return group(keys);
}

}  // namespace

std::string schema_text(const std::string& subject) {
  const std::vector<std::string> subjects{"machine", "workload", "study"};
  if (std::ranges::count(subjects, subject) == 0)
    throw InputError("schema", fmt::format("there is none for '{}'; {}", subject,
                                           suggestion(subject, subjects)));
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"title", "A ridgesim " + subject}};
  schema.update(subject == "machine"    ? machine_schema()
                : subject == "workload" ? workload_schema()
                                        : study_schema());
  return dump(schema, 1);
}

}  // namespace ridgesim
