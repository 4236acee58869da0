#pragma once

#include <string>

#include "api/study.hpp"
#include "store/database.hpp"

/// Keeping results. These throw StoreError if the file cannot be used, and then leave it as it was.
namespace ridgesim::api {

/// Returns the run's id.
Count save_run(const std::string& database, const Inputs& inputs, const Result& result);
/// These return the study's id.
Count save_scaling(const std::string& database, const Inputs& inputs, const Scaling& scaling);
Count save_search(const std::string& database, const Inputs& inputs, const Search& search);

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
