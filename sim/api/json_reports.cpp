#include "api/json.hpp"
#include "api/json_value.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"

namespace ridgesim::api {
namespace {

Json kernel_json(const Answer::Part& part) {
  const KernelTime& timed = part.timed;
  const Mapping& m = timed.mapping;
  Json json{{"name", part.name},
            {"time_s", timed.time.value},
            {"clock_hz", timed.clock.value},
            {"limited_by", name(timed.limit())},
            {"mapping",
             {{"tile_m", m.tile_m},
              {"tile_n", m.tile_n},
              {"tile_k", m.tile_k},
              {"splits", m.splits},
              {"tiles", m.tiles()},
              {"steps", m.steps}}},
            {"waves", timed.waves},
            {"dram_bytes", timed.dram_bytes.value},
            {"dynamic_energy_j", json_of(timed.energy)}};
  for (const Resource resource : all<Resource>()) {
    json["cycles_by_resource"][join(split(lower(name(resource)), " -"), "_")] =
        (timed.busy[resource] * timed.clock).value;
  }
  json["other_mappings"] = Json::array();
  for (std::size_t index = 1; index < part.candidates.size(); ++index) {
    const Candidate& own = part.candidates[index];
    json["other_mappings"].push_back(
        {{"tile_m", own.tile_m},
         {"tile_n", own.tile_n},
         {"splits", own.splits},
         {"time_s", own.time.positive() ? Json(own.time.value) : Json()},
         {"slower_by",
          own.time.positive() ? Json(own.time / part.candidates.front().time - 1) : Json()},
         {"why", own.why_lost}});
  }
  if (timed.detail.events == 0) return json;
  json["die_link_utilisation"] = timed.detail.die_link_utilisation;
  json["noc_links"] = Json::array();
  for (const NocLink& link : timed.detail.noc_links)
    json["noc_links"].push_back(
        {{"from", link.from}, {"to", link.to}, {"utilisation", link.utilisation}});
  json["cycles_by_activity"] = json_of(timed.detail.cycles);
  json["core_utilisation"] = timed.detail.core_utilisation;
  json["stack_utilisation"] = timed.detail.stack_utilisation;
  json["cache_hit_rate"] = timed.detail.cache_hit_rate;
  return json;
}

Json machine_json(const Machine& machine) {
  const Chip& chip = machine.chip;
  Json json{{"name", machine.name},
            {"description", machine.description},
            {"chip", chip.name},
            {"chips", machine.chips},
            {"evidence", chip.evidence}};
  for (const DType type : all<DType>()) {
    if (!peak_flops(chip, type).positive()) continue;
    json["peak_flops"][std::string(name(type))] = peak_flops(chip, type).value;
    json["marketed_flops"][std::string(name(type))] = marketed_flops(chip, type).value;
  }
  json["memory_bandwidth"] = memory_bandwidth(chip).value;
  json["memory_capacity"] = memory_capacity(chip).value;
  json["power_limit_w"] = chip.power.limit.value;
  json["static_power_w"] = static_power(chip).value;
  for (const MemoryTier& tier : chip.memory_tiers) {
    json["memory_tiers"][tier.name] = {{"kind", tier.parts.kind},
                                       {"capacity", tier.capacity.value},
                                       {"bandwidth", bandwidth_of(tier).value},
                                       {"latency_s", latency_of(tier).value}};
  }
  if (chip.silicon.dies > 1) json["die_link_bandwidth"] = die_link_bandwidth(chip).value;
  json["design"] = json_of(design_of(chip));
  json.update(json_of(economics_of(machine)));
  json["network"] = Json::array();
  for (std::size_t index = 0; index < machine.network.size(); ++index) {
    const Tier& tier = machine.network[index];
    json["network"].push_back({{"name", tier.name},
                               {"topology", name(tier.topology)},
                               {"size", tier.size},
                               {"bandwidth_per_chip", chip_bandwidth(machine.network, index).value},
                               {"oversubscription", tier.oversubscription}});
  }
  return json;
}

/// An integer, unless it is too large for one.
Json whole(double count) { return count < 9e18 ? Json(std::llround(count)) : Json(count); }

Json graph_json(const Workload& workload) {
  BlockSummary all;
  Json blocks = Json::array();
  for (const BlockSummary& block : block_summaries(workload)) {
    all.operators += block.operators;
    all.parameters += block.parameters * real(block.count);
    all.weights += block.weights * real(block.count);
    all.flops += block.flops * real(block.count);
    blocks.push_back({{"name", block.title},
                      {"repeat", block.count},
                      {"operators", block.operators},
                      {"parameters", whole(block.parameters)},
                      {"flops", block.flops.value}});
  }
  Json json{{"name", workload.name},
            {"description", workload.description},
            {"operators", all.operators},
            {"parameters", whole(all.parameters)},
            {"weight_bytes", all.weights.value},
            {"forward_flops", all.flops.value}};
  if (workload.graph.listed()) {
    json["repeat"] = workload.graph.repeat;
  } else {
    json.update(
        {{"kind", name(workload.job.kind)}, {"batch", workload.graph.batch}, {"blocks", blocks}});
  }
  return json;
}

Json workload_json(const Workload& workload) {
  if (workload.graph.given()) return graph_json(workload);
  const ModelSize size = model_size(workload.model);
  return {{"name", workload.name},
          {"description", workload.description},
          {"model", workload.model.name},
          {"kind", name(workload.job.kind)},
          {"layers", workload.model.depth()},
          {"parameters", whole(size.parameters)},
          {"active_parameters", whole(size.active_parameters)},
          {"text_parameters", whole(size.parameters)},
          {"vision_parameters", whole(size.vision_parameters)},
          {"audio_parameters", whole(size.audio_parameters)},
          {"prediction_parameters", whole(size.prediction_parameters)},
          {"weight_bytes", whole(size.stored.value)},
          {"kv_bytes_per_token", whole(size.kv_per_token.value)},
          {"windowed_bytes_per_token", whole(size.windowed_per_token.value)},
          {"state_bytes_per_sequence", whole(size.fixed_state.value)},
          {"note", workload.model.note}};
}

Json software_json(Software software) {
  Settings settings;
  for (const Field& field : fields_of(software)) settings.emplace_back(field.key, field.text());
  return json_of(settings);
}

Json summary_json(const ErrorSummary& summary) {
  return {{"rows", summary.rows},           {"mean_error", summary.mean},
          {"median_error", summary.median}, {"p90_error", summary.p90},
          {"bias", summary.bias},           {"inside", json_of(summary.inside)}};
}

}  // namespace

std::string to_json(const KernelReport& report) {
  const Answer& answer = report.answer;
  Json json{{"machine", report.machine.name},
            {"kind", name(report.query.kind)},
            {"time_s", answer.time.value},
            {"cycles", answer.cycles.value},
            {"tensor_cycles", std::round(answer.tensor_cycles.value)},
            {"flops", answer.flops.value},
            {"bytes", answer.bytes.value},
            {"bound", name(answer.bound)},
            {"limited_by", answer.limit},
            {"overhead_s", answer.overhead.value}};
  for (const Answer::Part& part : answer.kernels) json["kernels"].push_back(kernel_json(part));
  if (!answer.kernels.empty()) {
    const Chip& chip = report.machine.chip;
    const Grid grid = grid_of(chip.noc, chip.cores.count);
    json["noc"] = {
        {"topology", name(chip.noc.topology)}, {"rows", grid.rows}, {"columns", grid.columns}};
    json["static_energy_j"] = (static_power(chip) * answer.time).value;
  }
  if (const auto& timed = answer.collective) {
    json.update({{"algorithm", timed->algorithm},
                 {"protocol", timed->protocol},
                 {"bus_bandwidth", timed->bus_bandwidth.value},
                 {"latency_s", timed->latency.value}});
    const Network& network = report.machine.network;
    for (std::size_t tier = 0; tier < network.size(); ++tier) {
      json["network"].push_back(
          {{"tier", network[tier].name},
           {"bytes", timed->traffic[tier].value},
           {"utilisation", utilisation(network, tier, timed->traffic[tier], timed->time)}});
    }
  }
  return dump(json);
}

std::string to_json(const Description& description) {
  return dump(
      std::visit(Overloaded{[](const Machine& machine) { return machine_json(machine); },
                            [](const Software& software) { return software_json(software); },
                            [](const Workload& workload) { return workload_json(workload); }},
                 description.subject));
}

std::string to_json(const std::vector<PresetInfo>& presets) {
  Json json = Json::object();
  for (const PresetInfo& preset : presets)
    json[preset.kind].push_back({{"name", preset.name}, {"description", preset.description}});
  return dump(json);
}

namespace {

Json scores_json(const Validation& validation) {
  Json json{{"rows", validation.rows.size()},
            {"unpredicted", validation.unpredicted},
            {"judged_not_to_fit", validation.judged_not_to_fit},
            {"groups", Json::array()}};
  for (const ErrorSummary& summary : validation.summaries) {
    json["groups"]
        .emplace_back(Json{{"grade", summary.grade}, {"by", summary.by}, {"group", summary.group}})
        .update(summary_json(summary));
  }
  return json;
}

/// What a row's interval rests on, besides its chips and its software.
Json basis_json(const Estimate& estimate, Watts ceiling) {
  const Situation& situation = estimate.situation;
  return {{"subject", name(estimate.subject)},
          {"family", situation.family},
          {"design", situation.design.values},
          {"dtype", name(situation.compute)},
          {"weight_dtype", name(situation.weights)},
          {"model_kind", name(situation.model)},
          {"ceiling", ceiling.positive() ? Json(ceiling.value) : Json()}};
}

Json predicted_rows_json(const Validation& report) {
  Json rows = Json::array();
  for (std::size_t index = 0; index < report.rows.size(); ++index) {
    const Measurement& row = report.rows[index];
    const Prediction& own = report.predictions[index];
    const auto* run = std::get_if<MeasuredRun>(&row.subject);
    rows.push_back({{"id", row.labels.id},
                    {"predicted", json_of(own.value)},
                    {"measured", json_of(row.measured)},
                    {"error", json_of(own.error)},
                    {"roofline", json_of(own.roofline)},
                    {"source", row.labels.source},
                    {"grade", row.labels.grade},
                    {"chip", row.labels.chip},
                    {"chips", row.machine ? row.machine->chips : 0},
                    {"software", row.machine ? row.machine->software.name : ""},
                    {"job", run != nullptr ? name(run->workload.job.kind) : "kernel"},
                    {"assumed", row.labels.assumed},
                    {"fits", own.fits},
                    {"note", own.note},
                    {"metric", row.labels.column},
                    {"low", own.interval ? Json(own.interval->low) : Json()},
                    {"high", own.interval ? Json(own.interval->high) : Json()}});
    if (own.estimate) rows.back().update(basis_json(*own.estimate, own.ceiling));
  }
  return rows;
}

}  // namespace

std::string to_json(const ValidationReport& report) {
  Json json{{"kind", report.kind}, {"metric", report.metric}};
  json.update(scores_json(report));
  json["other_metrics"] = Json::object();
  for (const auto& [metric, other] : report.others)
    json["other_metrics"][metric] = scores_json(other);
  return dump(json);
}

std::string predictions_json(const ValidationReport& report) {
  return dump(predicted_rows_json(report), -1);
}

std::string all_predictions_json(const ValidationReport& report) {
  Json rows = predicted_rows_json(report);
  for (const auto& [column, other] : report.others) {
    for (Json& row : predicted_rows_json(other)) rows.push_back(std::move(row));
  }
  return dump(rows, -1);
}

std::string to_json(const Calibration& calibration) {
  Json json{{"fitted",
             {{"before", summary_json(calibration.fitted_before)},
              {"after", summary_json(calibration.fitted_after)}}},
            {"held_back",
             {{"before", summary_json(calibration.held_before)},
              {"after", summary_json(calibration.held_after)}}}};
  for (const Parameter& p : calibration.parameters) {
    json["parameters"].push_back({{"key", p.key},
                                  {"unit", p.unit},
                                  {"before", p.before},
                                  {"value", p.value},
                                  {"least", p.least},
                                  {"most", p.most},
                                  {"file", p.where.file},
                                  {"standard_error", p.standard_error},
                                  {"doubt", p.doubt()}});
  }
  json["held_rows"] = predicted_rows_json(calibration.held);
  json["yaml"] = calibration.yaml;
  return dump(json);
}

}  // namespace ridgesim::api
