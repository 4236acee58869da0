#include "api/explain.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "api/json_value.hpp"
#include "api/study.hpp"
#include "input/description.hpp"
#include "input/profile_file.hpp"
#include "input/profile_patterns.hpp"
#include "store/database.hpp"

namespace ridgesim::api {
namespace {

Json named_times_json(const std::vector<NamedTime>& times) {
  Json json = Json::array();
  for (const NamedTime& own : times)
    json.push_back({{"name", own.name}, {"time_s", own.time.value}});
  return json;
}

Json simulation_json(const Result& run, const Occupation& simulated) {
  return {{"machine", run.machine},
          {"workload", run.workload},
          {"chips", run.chips},
          {"plan", json_of(settings_of(run.plan))},
          {"time_s", run.time.value},
          {"mfu", run.mfu()},
          {"interval", json_of(run.interval)},
          {"hidden_network_s", simulated.hidden.value}};
}

Json diagnosis_json(const Diagnosis& found) {
  const auto count = [](std::optional<Count> own) { return own ? Json(*own) : Json(); };
  Json json{{"finding", found.summary()},
            {"profile", found.file},
            {"device", found.device},
            {"chip", found.chip.empty() ? Json() : Json(found.chip)},
            {"rank", count(found.rank)},
            {"ranks", count(found.ranks)},
            {"steps", found.measured.steps},
            {"time_s", found.measured.time.sum().value},
            {"mfu", json_of(found.mfu)},
            {"measured_s_by_class", json_of(found.kernel_time)},
            {"hidden_network_s", found.measured.hidden.value},
            {"host_waits", named_times_json(found.measured.host_waits)},
            {"unmatched", named_times_json(found.unmatched)},
            {"warnings", found.notes}};
  for (const char* list : {"step_times_s", "ladder", "findings", "kernels"})
    json[list] = Json::array();
  for (const Seconds time : found.measured.step_times) json["step_times_s"].push_back(time.value);
  for (const DeviceState state : all<DeviceState>())
    json["ladder"].push_back(
        {{"activity", name(state)},
         {"title", title_of(state)},
         {"measured_s", found.measured.time[state].value},
         {"simulated_s", found.simulated ? Json(found.simulated->time[state].value) : Json()}});
  for (const Finding& own : found.findings)
    json["findings"].push_back({{"activity", name(own.state)},
                                {"title", title_of(own.state)},
                                {"excess_s", own.excess.value},
                                {"advice", own.advice}});
  for (const OperatorTime& own : found.operators)
    json["kernels"].push_back({{"operator", own.name},
                               {"shape", own.shape},
                               {"kernel", own.kernel},
                               {"class", name(own.kernel_class)},
                               {"calls", own.calls},
                               {"measured_s", own.measured.value},
                               {"predicted_s", own.predicted.value},
                               {"winnable_s", own.winnable().value},
                               {"bound", name(own.bound)}});
  json["simulated"] =
      found.run && found.simulated ? simulation_json(*found.run, *found.simulated) : Json();
  return json;
}

/// Its own name is not enough, since the machine may be the user's description of the same chip.
void note_other_chip(Profile& profile, const std::string& preset, const Machine& machine) {
  if (preset.empty()) return;
  const Chip own = load_machine(preset, {}, JobKind::train).chip;
  profile.on_other_chip =
      own.family != machine.chip.family || own.cores.count != machine.chip.cores.count;
  if (profile.on_other_chip)
    profile.notes.push_back(fmt::format("the profiler trace was taken on {}, and is set against {}",
                                        preset, machine.chip.name));
}

}  // namespace

Diagnosis explain(const std::string& path, const std::optional<Source>& machine,
                  const std::optional<Source>& workload, const Overrides& overrides,
                  Fidelity fidelity) {
  if (workload && !machine) throw InputError("", "a workload needs a machine; name one");
  std::optional<Machine> described;
  std::optional<Result> simulated;
  const auto describe_from = [&](const Source& source) {
    described = make_machine(
        with_default_software(with_overrides(source, overrides).entries, JobKind::train));
  };
  if (machine && workload) {
    const Inputs inputs = load_sources(*machine, *workload, overrides);
    described = inputs.scenario.machine;
    simulated = run(inputs, {.fidelity = fidelity, .remedies = false, .curve = false});
  } else if (machine) {
    describe_from(*machine);
  }
  Profile profile = read_profile(path);
  const std::string preset = chip_preset_of(profile.device);
  if (described) {
    note_other_chip(profile, preset, *described);
  } else if (!preset.empty()) {
    describe_from(machine_source(preset));
  } else {
    const std::string unknown =
        profile.device.name.empty()
            ? "the profiler trace does not name its chip"
            : fmt::format("the chip '{}' is unknown, as no preset describes it",
                          profile.device.name);
    const std::string cure = "; give ARCH, a preset or a description, after the profiler trace";
    if (!overrides.empty()) throw InputError({path}, "", unknown + cure);
    profile.notes.push_back(unknown + ", so no kernel is predicted" + cure);
  }
  return diagnose(std::move(profile), described ? &*described : nullptr, std::move(simulated));
}

std::string to_json(const Diagnosis& diagnosis) { return dump(diagnosis_json(diagnosis)); }

Count save_diagnosis(const std::string& database, const Diagnosis& diagnosis) {
  Database store(database, true);
  Json about = diagnosis_json(diagnosis);
  // It has no runs of its own, so this tells whether it or a run was stored last.
  about["after_run"] = std::get<std::int64_t>(
      store.sql().query("SELECT coalesce(max(id), 0) FROM runs").rows.front().front());
  return store.open_study("explain", std::filesystem::path(diagnosis.file).filename().string(),
                          std::nullopt, dump(about, -1));
}

std::string preset_of_device(const std::string& name, Count cores, double memory_bytes) {
  return chip_preset_of({name, cores, Bytes{memory_bytes}});
}

}  // namespace ridgesim::api
