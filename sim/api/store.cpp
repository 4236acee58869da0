#include "api/store.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <ostream>

#include "api/json.hpp"
#include "api/json_value.hpp"
#include "base/cancel.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "input/csv.hpp"
#include "input/description.hpp"
#include "input/text_file.hpp"
#include "input/yaml_reader.hpp"

namespace ridgesim::api {
namespace {

/// Collects a study's points, each of which lists the overrides that all share and then its own.
class StudyRecords {
 public:
  void add(const Inputs& inputs, const Scenario& scenario, const Point& point,
           const Settings& changes = {}) {
    Summary& row = rows_.emplace_back(summary_of(point, scenario));
    row.place = std::ssize(records_);
    row.settings.insert(row.settings.begin(), inputs.settings.begin(), inputs.settings.end());
    const Result* result = point.result ? &*point.result : nullptr;
    records_.push_back({&provenances_.emplace_back(provenance_of(scenario)), &row, result, changes,
                        result != nullptr ? result->fidelity : Fidelity::fast});
  }

  Count save(const std::string& path, const char* kind, const std::string& name,
             const std::string& about) const {
    Database database(path, true);
    const Count study = database.open_study(kind, name, std::nullopt, about);
    database.add(records_, study);
    return study;
  }

 private:
  std::deque<Provenance> provenances_;
  std::deque<Summary> rows_;
  std::vector<RunRecord> records_;
};

std::string title_of(const Inputs& inputs) {
  return inputs.scenario.workload.name + " on " + inputs.scenario.machine.name;
}

std::string cell_text(const SqlValue& value) {
  return std::visit(Overloaded{[](std::monostate) { return std::string(); },
                               [](const auto& own) { return fmt::format("{}", own); }},
                    value);
}

std::string csv_page(const SqlTable& page, const std::vector<std::string>& keys, bool header) {
  std::vector<std::string> cells = page.columns;
  const auto settings =
      static_cast<std::size_t>(std::ranges::find(cells, "settings") - cells.begin());
  cells.insert(cells.end(), keys.begin(), keys.end());
  std::string text = header ? csv_line(cells) : "";
  for (const SqlRow& row : page.rows) {
    std::ranges::transform(row, cells.begin(), cell_text);
    const Settings own = keys.empty() ? Settings{} : settings_from_json(cells[settings]);
    for (std::size_t index = 0; index < keys.size(); ++index) {
      const auto found = std::ranges::find(own, keys[index], &Settings::value_type::first);
      cells[row.size() + index] = found != own.end() ? found->second : "";
    }
    text += csv_line(cells);
  }
  return text;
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
  const Summary row =
      summary_of({inputs.settings, result, reason_against(result)}, inputs.scenario);
  return Database(database, true)
      .add({{&provenance, &row, &result, {}, result.fidelity}}, std::nullopt);
}

Count save_scaling(const std::string& database, const Inputs& inputs, const Scaling& scaling) {
  StudyRecords records;
  for (const ScalePoint& point : scaling.points) records.add(inputs, point.scenario, point);
  return records.save(database, "scale", title_of(inputs), to_json(scaling));
}

Count save_search(const std::string& database, const Inputs& inputs, const Search& search) {
  Scenario open = inputs.scenario;
  open.workload.plan = {};
  StudyRecords records;
  for (const Point& point : search.points) records.add(inputs, open, point, point.settings);
  return records.save(database, "search", title_of(inputs), to_json(search));
}

Count save_deployments(const std::string& database, const Deployments& deployments) {
  std::deque<Provenance> provenances;
  std::vector<RunRecord> records;
  std::vector<Count> frontier;
  for (std::size_t index = 0; index < deployments.machines.size(); ++index) {
    const MachineDeployments& own = deployments.machines[index];
    const Provenance& provenance =
        provenances.emplace_back(provenance_of(deployments.inputs[index].scenario));
    const auto add = [&](const DeployedPoint& point) {
      records.push_back({&provenance, &point.row, &point.result(), point.changes});
      if (point.row.pareto) frontier.push_back(point.row.place);
    };
    std::ranges::for_each(own.frontier, add);
    if (own.best && !own.best->row.pareto) add(*own.best);
  }
  Database file(database, true);
  const Count study =
      file.open_study("deploy", deployments.name, std::nullopt, to_json(deployments));
  if (!records.empty()) file.add(records, study);
  file.mark_pareto(study, frontier);
  return study;
}

Count save_comparison(const std::string& database, const Sides& sides,
                      const Comparison& comparison) {
  const Point a{{}, comparison.a, reason_against(comparison.a)};
  const Point b{{}, comparison.b, reason_against(comparison.b)};
  StudyRecords records;
  records.add(sides.a, sides.a.scenario, a);
  records.add(sides.b, sides.b.scenario, b);
  return records.save(database, "compare",
                      title_of(sides.b) + " against " + sides.a.scenario.machine.name,
                      to_json(comparison));
}

SqlTable stored_studies(const std::string& database) {
  return open_existing(database).sql().query(
      "SELECT id, kind, name, about, created, (SELECT count(*) FROM runs WHERE study = studies.id) "
      "AS runs FROM studies ORDER BY id");
}

void export_table(const std::string& database, const std::string& table, const RunFilter& filter,
                  ExportFormat format, const std::function<void(std::string_view)>& write) {
  if (std::ranges::count(readable_tables, table) == 0)
    throw InputError(
        "table", fmt::format("there is no table '{}'; {}", table,
                             suggestion(table, {readable_tables.begin(), readable_tables.end()})));
  Database source = open_existing(database);
  const bool csv = format == ExportFormat::csv;
  std::vector<std::string> keys =
      csv && table == "results" ? source.setting_keys(filter) : std::vector<std::string>{};
  std::erase(keys, "chips");  // It has a column already.
  bool first = true;
  if (!csv) write(fmt::format("{{\"{}\": [", table == "results" ? "runs" : table));
  source.read_pages(table, filter, [&](const SqlTable& page) {
    if (csv) return write(csv_page(page, keys, std::exchange(first, false)));
    for (const SqlRow& row : page.rows)
      write((std::exchange(first, false) ? "\n" : ",\n") +
            row_json(page, row).dump(-1, ' ', false, Json::error_handler_t::replace));
  });
  if (!csv) write("\n]}\n");
}

void export_file(const std::string& database, const std::string& table, const RunFilter& filter,
                 ExportFormat format, const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::equivalent(database, path, ignored))
    throw InputError({path}, "", "is the database itself; name another file");
  // An empty export is a slip in the filter, and must not cost the file that is there.
  if (std::ranges::count(readable_tables, table) > 0 &&
      !open_existing(database).has_rows(table, filter)) {
    throw InputError({database}, "",
                     fmt::format("has no row of {} for these runs; loosen the filter{}", table,
                                 table == "results" ? "" : ", or sweep with --detail"));
  }
  write_pieces(path, [&](std::ostream& file) {
    export_table(database, table, filter, format, [&](std::string_view piece) {
      stop_if_cancelled();
      file << piece;
    });
  });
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
