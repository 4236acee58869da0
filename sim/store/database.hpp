#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/sqlite.hpp"
#include "study/result.hpp"

namespace ridgesim {

/// What a run was made from: two resolved descriptions, and the keys changed in them afterwards.
struct Provenance {
  std::string version;
  std::string machine_yaml;
  std::string workload_yaml;
};

struct RunRecord {
  const Provenance* provenance = nullptr;
  const Point* point = nullptr;
  const Scenario* scenario = nullptr;  ///< Names the run if it has no result.
  Settings changes;
  std::optional<Count> place = std::nullopt;  ///< In its study.
  bool detail = true;  ///< Store its operators, ladder, memory, bounds and roofline too.
};

struct StoredInputs {
  Provenance provenance;
  Settings changes;
  Settings settings;
  std::string fidelity;
};

struct RunFilter {
  std::optional<Count> id, study, last;
  std::optional<std::string> machine, workload;
};

/// A file of results. Every method throws StoreError if it cannot do all that was asked.
class Database {
 public:
  /// Without `create`, the file must exist.
  Database(const std::string& path, bool create);

  /// A study with the same signature is continued, not added again.
  Count open_study(const std::string& kind, const std::string& name,
                   const std::optional<std::string>& signature);
  /// One transaction. Returns the id of the last run; a point that its study already has is kept.
  Count add(const std::vector<RunRecord>& runs, std::optional<Count> study);

  /// Rows of the `results` view, oldest first.
  SqlTable results(const RunFilter& filter);
  std::optional<StoredInputs> inputs(Count run);
  Sqlite& sql() { return sql_; }

 private:
  Count description_id(const std::string& yaml);
  void add_detail(Count run, const Result& result);

  Sqlite sql_;
};

}  // namespace ridgesim
