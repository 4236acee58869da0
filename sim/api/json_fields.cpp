#include "api/json.hpp"
#include "api/json_value.hpp"
#include "base/overloaded.hpp"
#include "input/study_file.hpp"

namespace ridgesim::api {
namespace {

Json whole_json(const Field& field, std::optional<Count> count) {
  const bool automatic = !count || (field.takes_auto && count == automatic_count);
  return {{"kind", "whole"}, {"number", automatic ? Json() : Json(*count)}};
}

Json choice_json(std::vector<std::string> names, bool optional) {
  if (optional) names.insert(names.begin(), "auto");
  return {{"kind", "choice"}, {"choices", names}};
}

Json field_json(const Field& field) {
  Json json = std::visit(
      Overloaded{[&](Count* count) { return whole_json(field, *count); },
                 [&](std::optional<Count>* count) { return whole_json(field, *count); },
                 [&](double* number) {
                   return Json{{"kind", "number"}, {"number", *number / field.scale()}};
                 },
                 [](bool*) { return choice_json({"true", "false"}, false); },
                 [](std::optional<bool>*) { return choice_json({"true", "false"}, true); },
                 [](const Field::Choice& choice) {
                   return choice_json({choice.names.begin(), choice.names.end()}, choice.optional);
                 },
                 [](const Field::List&) { return Json{{"kind", "list"}}; },
                 [](const auto&) { return Json{{"kind", "text"}}; }},
      field.target);
  json.update({{"key", field.key},
               {"help", field.help},
               {"text", field.text()},
               {"unit", field.unit},
               {"least", field.least},
               {"most", field.most},
               {"reference", is_reference_key(field.key)}});
  return json;
}

}  // namespace

std::string fields_json(Scenario scenario) {
  Json fields = Json::array();
  for (const Field& field : fields_of(scenario.machine)) fields.push_back(field_json(field));
  for (const Field& field : fields_of(scenario.workload)) {
    if (is_workload_key(field.key)) fields.push_back(field_json(field));
  }
  return dump(fields, -1);
}

}  // namespace ridgesim::api
