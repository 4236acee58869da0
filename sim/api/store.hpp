#pragma once

#include <string>

#include "api/deploy.hpp"
#include "api/study.hpp"
#include "store/database.hpp"

/// Keeping results. These throw StoreError if the file cannot be used, and then leave it as it was.
namespace ridgesim::api {

/// Internal.
inline Provenance provenance_of(const Scenario& scenario) {
  return {version(), to_yaml(scenario.machine), to_yaml(scenario.workload)};
}

/// Returns the run's id.
Count save_run(const std::string& database, const Inputs& inputs, const Result& result);
/// These return the study's id.
Count save_scaling(const std::string& database, const Inputs& inputs, const Scaling& scaling);
Count save_search(const std::string& database, const Inputs& inputs, const Search& search);
Count save_deployments(const std::string& database, const Deployments& deployments);
Count save_comparison(const std::string& database, const Sides& sides,
                      const Comparison& comparison);

/// Every study, with its `id`, `kind`, `name`, `about` (JSON), `created` and count of `runs`.
SqlTable stored_studies(const std::string& database);

enum class ExportFormat : std::uint8_t { csv, json };
constexpr auto names_of(ExportFormat) { return words("csv", "json"); }
/// Writes `results`, or a table of details, a piece at a time. In CSV, each key of the settings has
/// a column of its own too.
void export_table(const std::string& database, const std::string& table, const RunFilter& filter,
                  ExportFormat format, const std::function<void(std::string_view)>& write);
/// The same into a file, which is replaced in one step.
void export_file(const std::string& database, const std::string& table, const RunFilter& filter,
                 ExportFormat format, const std::string& path);

/// Rows of the `results` view.
SqlTable stored_runs(const std::string& database, const RunFilter& filter = {});

struct StoredRun {
  Inputs inputs;
  Fidelity fidelity = Fidelity::fast;
  std::string version;
};
/// What a run was made from, whatever has since become of its files.
StoredRun stored_inputs(const std::string& database, Count run);

}  // namespace ridgesim::api
