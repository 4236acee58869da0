#include <limits>

#include "api/json.hpp"
#include "api/json_value.hpp"
#include "store/database.hpp"

namespace ridgesim::api {

Json point_of_study_json(const Summary& row, bool with_figures) {
  Json json{{"point", row.place},
            {"machine", row.machine},
            {"workload", row.workload},
            {"settings", json_of(row.settings)},
            {"chips", row.chips},
            {"fits", row.fits},
            {"feasible", row.reason.empty()}};
  if (!row.label.empty()) json["label"] = row.label;
  if (!row.reason.empty()) json["reason"] = row.reason;
  // The keys are known to differ, so the search for each one is skipped.
  auto& object = json.get_ref<Json::object_t&>();
  object.reserve(object.size() + row.figures.size() + 5);
  for (std::size_t index = 0; with_figures && index < row.figures.size(); ++index) {
    if (row.figures[index] || row.plan.empty() || metrics()[index].key == "tpot_s")
      object.emplace_back(metrics()[index].key, json_of(row.figures[index]));
  }
  if (with_figures && !row.plan.empty()) object.emplace_back("interval", json_of(row.interval));
  if (!row.plan.empty()) json.update({{"bound", row.bound}, {"plan", json_of(row.plan)}});
  if (!row.sensitivity.empty()) json["sensitivity"] = json_of(row.sensitivity);
  return json;
}

Json aims_json(const std::vector<Objective>& objectives, const std::vector<Constraint>& constraints,
               const std::vector<Figure>& shown) {
  Json json;
  for (const char* list : {"objectives", "require", "show"}) json[list] = Json::array();
  for (const Objective& objective : objectives)
    json["objectives"].push_back(
        {{"metric", objective.figure.name()}, {"maximize", objective.maximize}});
  for (const Constraint& constraint : constraints) json["require"].push_back(constraint.text);
  for (const Figure& figure : shown) json["show"].push_back(figure.name());
  return json;
}

namespace {

Json sweep_json(const Sweep& sweep) {
  Json json{{"name", sweep.name},         {"description", sweep.description},
            {"note", sweep.note},         {"size", sweep.size()},
            {"keys", sweep.swept_keys()}, {"sampled", sweep.sweeper->space().samples > 0}};
  json.update(aims_json(sweep.objectives, sweep.sweeper->space().constraints, sweep.shown));
  return json;
}

}  // namespace

std::string to_json(const Sweep& sweep) { return dump(sweep_json(sweep)); }

std::string to_json(std::span<const Summary> points) {
  std::string text = "[";
  for (const Summary& row : points)
    text += (text.size() > 1 ? "," : "") + dump(point_of_study_json(row), -1);
  return text + "]";
}

PointTable point_table(std::span<const Summary> points) {
  constexpr double absent = std::numeric_limits<double>::quiet_NaN();
  PointTable table{.columns = figure_columns()};
  table.figures.reserve(points.size() * table.columns.size());
  Json rest = Json::array();
  for (const Summary& row : points) {
    rest.push_back(point_of_study_json(row, false));
    for (const auto& figure : row.figures) table.figures.push_back(figure.value_or(absent));
    for (const auto& interval : row.interval.values) {
      const auto [low, high] = interval.value_or(Interval{absent, absent});
      table.figures.insert(table.figures.end(), {low, high});
    }
  }
  table.json = dump(rest, -1);
  return table;
}

std::string to_json(const SweepOutcome& outcome) {
  Json json = sweep_json(outcome.sweep);
  json.update({{"resumed", outcome.resumed},
               {"feasible", outcome.feasible},
               {"pareto", outcome.front},
               {"warnings", outcome.warnings}});
  json["study"] = outcome.study ? Json(*outcome.study) : Json();
  json["published"] = Json::array();
  for (const Claim& claim : outcome.sweep.claims) {
    json["published"].push_back({{"label", claim.label},
                                 {"metric", claim.figure.name()},
                                 {"ratio", claim.over.has_value()},
                                 {"published", json_of(claim.published)},
                                 {"simulated", json_of(claim.simulated)},
                                 {"published_text", claim.text(claim.published)},
                                 {"simulated_text", claim.text(claim.simulated)},
                                 {"source", claim.source}});
  }
  for (const Summary& row : outcome.points)
    json["points"].emplace_back(point_of_study_json(row))["pareto"] = row.pareto;
  return dump(json);
}

}  // namespace ridgesim::api
