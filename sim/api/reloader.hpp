#pragma once

#include <memory>
#include <mutex>

#include "api/load.hpp"

namespace ridgesim::api {

/// Gives what `load_sources` gives, for a caller such as an optimiser that sets the same keys to
/// one value after another. It then sets those fields in place, and does not read the rest again.
class Reloader {
 public:
  Reloader(Source machine, Source workload)
      : machine_(std::move(machine)), workload_(std::move(workload)) {}

  /// Any thread may call it.
  Inputs load(const Overrides& overrides);

 private:
  Source machine_;
  Source workload_;
  std::mutex lock_;
  std::vector<std::string> keys_;  ///< Those of the last call.
  std::unique_ptr<Tunable> last_;  ///< Null unless each of them can be set in place.
  Entries entries_;
};

}  // namespace ridgesim::api
