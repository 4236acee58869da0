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

Json spread_json(const Spread& spread) {
  return {{"mean", spread.mean.value},
          {"p50", spread.p50.value},
          {"p90", spread.p90.value},
          {"p99", spread.p99.value}};
}

Json operating_json(const OperatingPoint& point, Count chips) {
  return {{"clients", point.clients > 0 ? Json(point.clients) : Json()},
          {"requests_per_s", point.requests_per_s},
          {"tokens_per_s", point.tokens_per_s},
          {"tokens_per_s_per_chip", point.tokens_per_s / real(chips)},
          {"tokens_per_s_per_user", point.tpot.positive() ? Json(1 / point.tpot.value) : Json()},
          {"ttft_s", point.ttft.value},
          {"tpot_s", point.tpot.value},
          {"power_w", point.power.value},
          {"trace_speed", point.trace_speed > 0 ? Json(point.trace_speed) : Json()}};
}

Json serving_json(const Serving& s, Count chips) {
  const Ledger& ledger = s.ledger;
  const auto point = [&](const std::optional<OperatingPoint>& own) {
    return own ? operating_json(*own, chips) : Json();
  };
  Json json{{"load", name(s.load.kind)},
            {"requests", s.load.requests},
            {"offered_requests_per_s", json_of(s.offered_rate)},
            {"overloaded", s.overloaded},
            {"ttft_s", spread_json(s.ttft)},
            {"tpot_s", s.tpot ? spread_json(*s.tpot) : Json()},
            {"latency_s", spread_json(s.latency)},
            {"steady",
             {{"ttft_s", spread_json(s.steady.ttft)},
              {"tpot_s", s.steady.tpot ? spread_json(*s.steady.tpot) : Json()},
              {"latency_s", spread_json(s.steady.latency)},
              {"requests_per_s", s.steady_requests_per_s}}},
            {"mean_in_system", s.mean_in_system},
            {"mean_stay_s", s.mean_stay.value},
            {"mean_waiting", s.mean_waiting},
            {"mean_batch", s.mean_batch},
            {"cache_occupancy", s.cache_occupancy},
            {"peak_cache_occupancy", s.peak_cache_occupancy},
            {"preemptions", ledger.preemptions},
            {"tokens",
             {{"prompt", ledger.prompt_tokens},
              {"prefix", ledger.prefix_tokens},
              {"fetched", ledger.fetched_tokens},
              {"evicted", ledger.evicted_tokens},
              {"output", ledger.output_tokens}}},
            {"saturation", point(s.saturation)},
            {"highest_load", point(s.highest_load)},
            {"curve", Json::array()}};
  for (const OperatingPoint& own : s.curve) json["curve"].push_back(operating_json(own, chips));
  if (s.prefill_plan)
    json.update({{"prefill_plan", json_of(settings_of(*s.prefill_plan))},
                 {"transfer_s", s.mean_transfer.value}});
  return json;
}

void add_scalars(Json& json, const Result& result) {
  json["chips"] = result.chips;
  json["fits"] = result.fits();
  for (const Metric& metric : metrics()) {
    if (const auto value = metric.read(result)) json[std::string(metric.key)] = *value;
  }
  if (result.ttft && !result.tpot) json["tpot_s"] = nullptr;
  json["interval"] = json_of(result.interval);
  json["bound"] = name(result.main_bound());
  if (result.serving) json["overloaded"] = result.serving->overloaded;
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

Json json_of(const std::vector<Sensitivity>& sensitivity) {
  Json json = Json::array();
  for (const Sensitivity& lever : sensitivity)
    json.push_back({{"resource", lever.resource}, {"key", lever.key}, {"gain", lever.gain}});
  return json;
}

Json json_of(const Intervals& intervals) {
  Json json = Json::object();
  // The keys are known to differ, so the search for each one is skipped.
  auto& object = json.get_ref<Json::object_t&>();
  object.reserve(intervals.values.size());
  for (const IntervalMetric metric : all<IntervalMetric>()) {
    if (intervals[metric]) object.emplace_back(name(metric), json_of(*intervals[metric]));
  }
  return json;
}

Json json_of(const Economics& e) {
  const ExportFigures& rule = e.export_control;
  Json why_not = Json::array();
  for (const Obstacle& obstacle : e.obstacles) why_not.push_back(obstacle.text);
  return {{"buildable", e.obstacles.empty()},
          {"why_not", why_not},
          {"system_usd_per_chip", json_of(e.system_usd)},
          {"silicon",
           {{"area_mm2", json_of(e.silicon.area_mm2)},
            {"dies", e.silicon.dies},
            {"yield", e.silicon.yield},
            {"dies_usd", e.silicon.dies_usd},
            {"memory_usd", e.silicon.memory_usd},
            {"package_usd", e.silicon.package_usd},
            {"assembly_usd", e.silicon.assembly_usd},
            {"module_usd", e.silicon.module_usd},
            {"die_mm2", e.silicon.die_mm2()},
            {"package_mm2", e.silicon.package_mm2}}},
          {"export_control",
           {{"tpp", rule.tpp},
            {"performance_density", rule.performance_density},
            {"io_bandwidth", rule.io.value},
            {"controlled_2022", rule.controlled_2022},
            {"class_2023", rule.class_2023},
            {"reviewable_2026", rule.reviewable_2026}}},
          {"area_mm2", e.silicon.area_mm2.sum()},
          {"chip_cost_usd", e.silicon.total_usd()},
          {"chip_price_usd", e.purchase_usd},
          {"rent_usd_per_hour", e.rent_usd_per_hour},
          {"rack_power_w", e.rack_power.value}};
}

std::string to_json(const Comparison& c) {
  Json json{{"ratio",
             {{"total", json_of(c.total)},
              {"per_chip", json_of(c.per_chip)},
              {"per_watt", json_of(c.per_watt)},
              {"per_dollar", json_of(c.per_dollar)}}},
            {"factors", Json::array()},
            {"warnings", c.warnings},
            {"interval", nullptr},
            {"within_uncertainty", nullptr}};
  if (c.interval) {
    json["interval"] = {{"total", json_of(c.interval->total)},
                        {"per_chip", json_of(c.interval->per_chip)},
                        {"per_watt", json_of(c.interval->per_watt)},
                        {"per_dollar", json_of(c.interval->per_dollar)}};
    json["within_uncertainty"] = c.within_uncertainty();
  }
  for (const Factor& factor : c.factors)
    json["factors"].push_back({{"name", factor.name}, {"ratio", factor.ratio}});
  for (const auto& [side, result] : {std::pair("a", &c.a), std::pair("b", &c.b)}) {
    json[side] = {{"machine", result->machine},
                  {"workload", result->workload},
                  {"trust", result->trust.text}};
    add_scalars(json[side], *result);
  }
  return dump(json);
}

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
  json["placement"] = Json::array();
  for (const PlacedData& data : result.placement)
    json["placement"].push_back(
        {{"data", name(data.kind)}, {"home", data.home}, {"bytes", data.size.value}});
  json["devices_per_chip"] = result.devices;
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
  using enum Resource;
  for (const auto& [key, part] : {std::pair("tensor", tensor),
                                  {"vector", vector},
                                  {"sram", sram},
                                  {"cache", cache},
                                  {"memory", dram},
                                  {"noc", noc},
                                  {"die_links", die_links}})
    json["busy"][key] = result.utilisation[part];
  json["network"] = Json::array();
  for (const TierUse& tier : result.network)
    json["network"].push_back(
        {{"tier", tier.name}, {"bytes", tier.traffic.value}, {"utilisation", tier.utilisation}});
  if (result.fidelity == Fidelity::detailed) json["busiest_links"] = Json::array();
  for (const LinkUse& link : result.busiest_links)
    json["busiest_links"].push_back({{"tier", link.tier},
                                     {"link", link.link},
                                     {"busy_s", link.busy.value},
                                     {"utilisation", link.utilisation}});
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
  if (result.serving) {
    json["serving"] = serving_json(*result.serving, result.chips);
    json["serving"]["prefill_chips"] = result.job.serving.prefill.chips;
    json["serving"]["expert_chips"] = result.job.serving.experts.chips;
  }
  for (const OtherChips& pool : result.other_chips) {
    Json& own = json["serving"]["other_chips"][std::string(name(pool.role))];
    own = {{"chip", pool.chip}, {"chips", pool.chips}};
    own.update(json_of(pool.economics));
  }
  json["energy"] = json_of(result.energy);
  json.update(json_of(result.economics));
  json["sensitivity"] = json_of(result.sensitivity);
  json["trust"] = {{"validated", result.trust.error.has_value()},
                   {"error", json_of(result.trust.error)},
                   {"text", result.trust.text}};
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
  json["unworkable"] = json["oversized"] = Json::array();
  for (const Unworkable& rule : ranking.unworkable)
    json["unworkable"].push_back({{"plans", rule.plans}, {"example", to_string(rule.example)}});
  for (const RankedPlan& plan : ranking.oversized)
    json["oversized"].push_back(
        {{"plan", json_of(settings_of(plan.plan))}, {"memory_total_bytes", plan.memory.value}});
  for (const Point& point : search.points) json["points"].push_back(point_json(point));
  return dump(json);
}

Json row_json(const SqlTable& table, const SqlRow& row) {
  Json object;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::string& column = table.columns[i];
    Json& cell = object[column];
    if (const auto* whole = std::get_if<std::int64_t>(&row[i]))
      cell = column == "fits" || column == "pareto" ? Json(*whole != 0) : Json(*whole);
    if (const auto* number = std::get_if<double>(&row[i])) cell = *number;
    if (const auto* text = std::get_if<std::string>(&row[i]))
      cell = column == "settings" || column == "plan" || column == "about" ? Json::parse(*text)
                                                                           : Json(*text);
  }
  return object;
}

std::string to_json(const SqlTable& runs) {
  Json rows = Json::array();
  for (const SqlRow& row : runs.rows) rows.push_back(row_json(runs, row));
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
