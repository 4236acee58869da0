#include "api/json.hpp"
#include "api/json_value.hpp"

namespace ridgesim::api {
namespace {

Json space_json(const DesignPlan& plan) {
  const DesignSpace& space = *plan.space;
  Json json{{"name", plan.name},
            {"description", plan.description},
            {"note", plan.note},
            {"keys", Json::array()},
            {"sampled", true},
            {"designs", space.size()},
            {"evaluations", plan.evaluations},
            {"seed", plan.seed}};
  for (const Knob& knob : space.knobs()) json["keys"].push_back(knob.key);
  for (std::size_t member = 0; member < space.weights().size(); ++member) {
    const SweepCase& own = space.mix().cases[member];
    json["mix"].push_back({{"label", own.label},
                           {"workload", own.variants.front().workload.name},
                           {"weight", space.weights()[member]}});
  }
  json.update(aims_json(plan.goal.objectives, plan.goal.constraints, plan.shown));
  return json;
}

/// The design as a point, with each workload's own run.
Json evaluation_json(const DesignSpace& space, const Goal& goal, const Evaluation& evaluation) {
  Json json = point_of_study_json(row_of(space, goal, evaluation));
  json.erase("point");
  for (const Summary& run : evaluation.runs)
    json["runs"].emplace_back(point_of_study_json(run)).erase("point");
  for (const ChipLimit limit : all<ChipLimit>())
    json["limits"][std::string(name(limit))] = evaluation.limit_use[limit];
  return json;
}

Json explanation_json(const Explanation& explanation) {
  Json json{{"constraints", Json::array()},
            {"keys", Json::array()},
            {"evaluations", explanation.evaluations},
            {"missed_gain", explanation.missed_gain}};
  for (const ConstraintEffect& effect : explanation.constraints) {
    json["constraints"].push_back({{"constraint", effect.constraint.text},
                                   {"metric", effect.constraint.figure.name()},
                                   {"value", effect.value},
                                   {"limit", effect.constraint.limit},
                                   {"binds", effect.binds()},
                                   {"relaxed_limit", effect.relaxed},
                                   {"gain", effect.gain}});
  }
  for (const KeyReach& reach : explanation.reach) {
    json["keys"].push_back(reach.ordered ? Json{{"key", reach.key},
                                                {"low", reach.values.front()},
                                                {"high", reach.values.back()},
                                                {"stop_below", reach.below},
                                                {"stop_above", reach.above}}
                                         : Json{{"key", reach.key}, {"choices", reach.values}});
  }
  return json;
}

Json lead_json(const DesignPlan& plan, const Lead& lead) {
  return {{"point", evaluation_json(*plan.origin, plan.goal, lead.start)},
          {"values", json_of(lead.start_values)},
          {"ratio", json_of(lead.ratio)},
          {"interval", lead.ratio ? Json::array({lead.interval.low, lead.interval.high}) : Json()},
          {"lead_survives", lead.ratio ? Json(lead.survives) : Json()}};
}

Json findings_json(const DesignOutcome& outcome) {
  const DesignPlan& plan = outcome.plan;
  Json json = space_json(plan);
  json.update({{"size", outcome.points.size()},
               {"resumed", outcome.resumed},
               {"feasible", outcome.feasible},
               {"pareto", outcome.front},
               {"warnings", outcome.warnings},
               {"published", Json::array()}});
  json["study"] = outcome.study ? Json(*outcome.study) : Json();
  for (const char* part : {"best", "explanation", "start", "nearest"}) json[part] = nullptr;
  if (!outcome.front.empty()) {
    json["best"] = evaluation_json(*plan.space, plan.goal, outcome.best());
    json["best"].update({{"point", outcome.front.front()},
                         {"machine_settings", json_of(outcome.machine_settings())}});
  }
  if (outcome.explanation) json["explanation"] = explanation_json(*outcome.explanation);
  if (outcome.lead) json["start"] = lead_json(plan, *outcome.lead);
  if (const auto& miss = outcome.nearest) {
    json["nearest"] = {{"constraint", miss->constraint},
                       {"value", json_of(miss->value)},
                       {"limit", json_of(miss->limit)},
                       {"text", miss->text},
                       {"point", evaluation_json(*plan.space, plan.goal, miss->design)}};
  }
  return json;
}

}  // namespace

std::string to_json(const DesignOutcome& outcome) {
  Json json = findings_json(outcome);
  for (const Summary& row : outcome.points)
    json["points"].emplace_back(point_of_study_json(row))["pareto"] = row.pareto;
  return dump(json);
}

std::string stored_json(const DesignOutcome& outcome) {
  Json json = findings_json(outcome);
  const DesignPlan& plan = outcome.plan;
  if (plan.space->weights().size() == 1) return dump(json, -1);
  std::vector<Figure> figures = plan.shown;
  for (const char* name : {"useful_tokens_per_s", "usd_per_million_tokens", "joules_per_token",
                           "area_mm2", "chip_cost_usd"})
    figures.emplace_back(name, "");
  for (const Objective& objective : plan.goal.objectives) figures.push_back(objective.figure);
  for (const Constraint& constraint : plan.goal.constraints) figures.push_back(constraint.figure);
  for (const Summary& row : outcome.points) {
    Json& point = json["points"].emplace_back(point_of_study_json(row, false));
    point.erase("plan");
    point["pareto"] = row.pareto;
    for (const Figure& figure : figures)
      point[std::string(figure.name())] = json_of(figure.of(row));
  }
  return dump(json, -1);
}

}  // namespace ridgesim::api
