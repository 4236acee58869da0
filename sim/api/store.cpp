#include "api/store.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "input/description.hpp"
#include "input/yaml_reader.hpp"

namespace ridgesim::api {
namespace {

Provenance provenance_of(const Scenario& scenario) {
  return {version(), to_yaml(scenario.machine), to_yaml(scenario.workload)};
}

/// A study's point lists the overrides that all share, and then its own settings.
Point with_overrides(const Inputs& inputs, Point point) {
  point.settings.insert(point.settings.begin(), inputs.settings.begin(), inputs.settings.end());
  return point;
}

Count save_study(const std::string& path, const char* kind, const Inputs& inputs,
                 const std::vector<RunRecord>& records) {
  Database database(path, true);
  const Count study = database.open_study(
      kind, inputs.scenario.workload.name + " on " + inputs.scenario.machine.name, std::nullopt);
  database.add(records, study);
  return study;
}

Database open_existing(const std::string& path) {
  if (!std::filesystem::exists(path))
    throw InputError({path}, "",
                     "does not exist; `ridgesim run` makes it, or name another with --db");
  return {path, false};
}

}  // namespace

Count save_run(const std::string& database, const Inputs& inputs, const Result& result) {
  const Provenance provenance = provenance_of(inputs.scenario);
  const Point point{inputs.settings, result, result.fits() ? "" : "does not fit in memory"};
  return Database(database, true).add({{&provenance, &point, &inputs.scenario, {}}}, std::nullopt);
}

Count save_scaling(const std::string& database, const Inputs& inputs, const Scaling& scaling) {
  std::deque<Provenance> provenances;
  std::deque<Point> points;
  std::vector<RunRecord> records;
  for (const ScalePoint& point : scaling.points) {
    records.push_back({&provenances.emplace_back(provenance_of(point.scenario)),
                       &points.emplace_back(with_overrides(inputs, point)),
                       &point.scenario,
                       {},
                       std::ssize(records)});
  }
  return save_study(database, "scale", inputs, records);
}

Count save_search(const std::string& database, const Inputs& inputs, const Search& search) {
  Scenario open = inputs.scenario;
  open.workload.plan = {};
  const Provenance provenance = provenance_of(open);
  std::deque<Point> points;
  std::vector<RunRecord> records;
  for (const Point& point : search.points) {
    records.push_back({&provenance, &points.emplace_back(with_overrides(inputs, point)), &open,
                       point.settings, std::ssize(records)});
  }
  return save_study(database, "search", inputs, records);
}

SqlTable stored_runs(const std::string& database, const RunFilter& filter) {
  return open_existing(database).results(filter);
}

StoredRun stored_inputs(const std::string& database, Count run) {
  const auto stored = open_existing(database).inputs(run);
  if (!stored)
    throw InputError({database}, "", fmt::format("has no run {}; `ridgesim runs` lists them", run));
  const std::string source = fmt::format("{} (run {})", database, run);
  const Scenario scenario{make_machine(read_yaml(stored->provenance.machine_yaml, source)),
                          make_workload(read_yaml(stored->provenance.workload_yaml, source))};
  return {{changed(scenario, stored->changes), stored->settings, {}},
          stored->fidelity == name(Fidelity::detailed) ? Fidelity::detailed : Fidelity::fast,
          stored->provenance.version};
}

}  // namespace ridgesim::api
