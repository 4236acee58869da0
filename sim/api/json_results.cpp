#include "api/json.hpp"
#include "api/json_value.hpp"

namespace ridgesim::api {
namespace {

Json gap_json(const std::vector<Rung>& ladder) {
  Json gap = Json::array();
  for (const Rung& rung : ladder)
    gap.push_back({{"cause", rung.cause},
                   {"flops_per_chip", rung.flops_per_chip.value},
                   {"time_s", rung.time.value}});
  return gap;
}

Json account_json(const Account& account) {
  return {{"time_s", account.time.value},
          {"flops_per_chip", account.flops_per_chip.value},
          {"gap", gap_json(account.gap)},
          {"time_by_bound", json_of(account.time_by_bound)}};
}

Json op_json(const OpCost& op) {
  return {{"name", op.name},           {"phase", name(op.phase)},
          {"count", op.count},         {"flops", op.flops.value},
          {"bytes", op.bytes.value},   {"intensity", op.intensity().value},
          {"cycles", op.cycles.value}, {"time_s", op.time.value},
          {"bound", name(op.bound)},   {"limited_by", op.limit}};
}

void add_scalars(Json& json, const Result& result) {
  json["chips"] = result.chips;
  json["fits"] = result.fits();
  for (const Metric& metric : metrics()) {
    if (const auto value = metric.read(result)) json[std::string(metric.key)] = *value;
  }
  if (result.ttft && !result.tpot) json["tpot_s"] = nullptr;
  json["plan"] = json_of(settings_of(result.plan));
}

Json point_json(const Point& point) {
  Json json{{"settings", json_of(point.settings)}};
  if (point.result) {
    add_scalars(json, *point.result);
    json["gap"] = gap_json(point.result->gap);
  } else {
    json["fits"] = false;
    for (const Metric& metric : metrics()) json[std::string(metric.key)] = nullptr;
  }
  if (!point.reason.empty()) json["reason"] = point.reason;
  return json;
}

}  // namespace

std::string to_json(const Result& result) {
  Json json{{"machine", result.machine},
            {"workload", result.workload},
            {"kind", name(result.job.kind)},
            {"fidelity", name(result.fidelity)},
            {"batch", result.job.batch.value_or(1)},
            {"dtype", name(result.precision.compute)}};
  add_scalars(json, result);
  json["memory_bytes"] = json_of(result.memory);
  json["memory_bytes"]["total"] = result.memory.sum().value;
  json["gap"] = gap_json(result.gap);
  json["roofline"] = {{"peak_flops", result.roofline.peak_flops.value},
                      {"vector_flops", result.roofline.vector_flops.value},
                      {"ridge", result.roofline.ridge.value}};
  for (const auto& [level, bandwidth] : result.roofline.bandwidth)
    json["roofline"]["bandwidth"][level] = bandwidth.value;
  json["time_by_bound"] = json_of(result.time_by_bound);
  if (result.prefill) json["phases"]["prefill"] = account_json(*result.prefill);
  if (result.decode) json["phases"]["decode"] = account_json(*result.decode);
  json["ops"] = Json::array();
  for (const OpCost& op : result.ops) json["ops"].push_back(op_json(op));
  json["network"] = Json::array();
  for (const TierUse& tier : result.network)
    json["network"].push_back(
        {{"tier", tier.name}, {"bytes", tier.traffic.value}, {"utilisation", tier.utilisation}});
  if (const auto& goodput = result.goodput) {
    json["reliability"] = {{"time_between_failures_s", goodput->time_between_failures.value},
                           {"checkpoint_time_s", goodput->checkpoint_time.value},
                           {"checkpoint_interval_s", goodput->checkpoint_interval.value},
                           {"flops_per_chip", result.flops_per_chip.value * goodput->share}};
  }
  if (const auto& published = result.published) {
    json["published"] = {{"flops_per_chip", published->flops_per_chip.value},
                         {"convention", name(published->convention)},
                         {"source", published->source}};
  }
  for (const Remedy& remedy : result.remedies)
    json["remedies"].push_back(
        {{"settings", json_of(remedy.settings)}, {"memory_total_bytes", remedy.memory.value}});
  json["warnings"] = result.warnings;
  return dump(json);
}

std::string to_json(const Scaling& scaling) {
  Json json{{"points", Json::array()}};
  for (const ScalePoint& point : scaling.points) {
    Json& own = json["points"].emplace_back(point_json(point));
    own["chips"] = own["settings"]["chips"];
    own["speedup"] = json_of(point.speedup);
    own["efficiency"] = json_of(point.efficiency);
    own["replanned"] = point.replanned;
  }
  if (const auto& bend = scaling.bend) {
    json["bend"] = {{"chips", bend->chips},
                    {"cause", bend->cause},
                    {"share_before", bend->share_before},
                    {"share_after", bend->share_after}};
  }
  return dump(json);
}

std::string to_json(const Search& search) {
  const PlanRanking& ranking = search.ranking;
  Json json{{"plans_considered", ranking.considered},
            {"plans_simulated", ranking.simulated},
            {"rejected", {{"memory", ranking.too_large}, {"slower_by_bound", ranking.pruned}}},
            {"points", Json::array()}};
  for (const Point& point : search.points) json["points"].push_back(point_json(point));
  return dump(json);
}

std::string to_json(const SqlTable& runs) {
  Json rows = Json::array();
  for (const SqlRow& row : runs.rows) {
    Json& object = rows.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string& column = runs.columns[i];
      Json& cell = object[column];
      if (const auto* whole = std::get_if<std::int64_t>(&row[i]))
        cell = column == "fits" ? Json(*whole != 0) : Json(*whole);
      if (const auto* number = std::get_if<double>(&row[i])) cell = *number;
      if (const auto* text = std::get_if<std::string>(&row[i]))
        cell = column == "settings" || column == "plan" ? Json::parse(*text) : Json(*text);
    }
  }
  return dump({{"runs", rows}});
}

std::string to_json(const Trace& trace) {
  Json events = Json::array();
  std::map<std::string, std::size_t> groups;
  std::map<std::pair<std::string, std::string>, std::size_t> tracks;
  for (const Trace::Span& span : trace.spans) {
    const auto [group, new_group] = groups.try_emplace(span.group, groups.size() + 1);
    const auto [track, new_track] = tracks.try_emplace({span.group, span.track}, tracks.size() + 1);
    const auto event = [&](const std::string& label, const char* type) -> Json& {
      return events.emplace_back(
          Json{{"name", label}, {"ph", type}, {"pid", group->second}, {"tid", track->second}});
    };
    if (new_group) event("process_name", "M")["args"] = {{"name", span.group}};
    if (new_track) event("thread_name", "M")["args"] = {{"name", span.track}};
    // Whole nanoseconds, so that rounding cannot make neighbours overlap.
    const double start = std::round(span.start.value * 1e9);
    event(span.name, "X")
        .update({{"ts", start / 1e3},
                 {"dur", (std::round((span.start + span.duration).value * 1e9) - start) / 1e3}});
  }
  return dump({{"traceEvents", events}, {"displayTimeUnit", "ns"}}, -1);
}

}  // namespace ridgesim::api
