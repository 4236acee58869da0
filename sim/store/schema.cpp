#include "store/schema.hpp"

#include <fmt/format.h>

#include <array>

namespace ridgesim {
namespace {

constexpr std::int64_t application_id = 0x52444753;  // "RDGS"

/// Step n turns format n into format n + 1. A released step never changes.
constexpr std::array steps{R"sql(
CREATE TABLE studies (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  signature TEXT UNIQUE,
  created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
CREATE TABLE descriptions (
  id INTEGER PRIMARY KEY,
  yaml TEXT NOT NULL UNIQUE
);
CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  study INTEGER REFERENCES studies,
  point INTEGER,
  created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  version TEXT NOT NULL,
  fidelity TEXT NOT NULL,
  machine_description INTEGER NOT NULL REFERENCES descriptions,
  workload_description INTEGER NOT NULL REFERENCES descriptions,
  changes TEXT NOT NULL,
  machine TEXT NOT NULL,
  workload TEXT NOT NULL,
  kind TEXT NOT NULL,
  chips INTEGER NOT NULL,
  settings TEXT NOT NULL,
  plan TEXT,
  fits INTEGER NOT NULL,
  reason TEXT,
  time_s REAL,
  tokens_per_s REAL,
  flops_per_chip REAL,
  flops_per_chip_palm REAL,
  mfu REAL,
  mfu_palm REAL,
  memory_total_bytes REAL,
  memory_capacity_bytes REAL,
  ttft_s REAL,
  tpot_s REAL,
  goodput REAL,
  run_time_s REAL,
  chip_hours REAL,
  UNIQUE (study, point)
);
CREATE TABLE operators (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  phase TEXT NOT NULL,
  name TEXT NOT NULL,
  count REAL NOT NULL,
  flops REAL NOT NULL,
  bytes REAL NOT NULL,
  intensity REAL NOT NULL,
  cycles REAL NOT NULL,
  time_s REAL NOT NULL,
  bound TEXT NOT NULL,
  limited_by TEXT NOT NULL,
  PRIMARY KEY (run, phase, name)
) WITHOUT ROWID;
CREATE TABLE ladder (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  phase TEXT NOT NULL,
  position INTEGER NOT NULL,
  cause TEXT NOT NULL,
  time_s REAL NOT NULL,
  flops_per_chip REAL NOT NULL,
  PRIMARY KEY (run, phase, position)
) WITHOUT ROWID;
CREATE TABLE memory (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  kind TEXT NOT NULL,
  bytes REAL NOT NULL,
  PRIMARY KEY (run, kind)
) WITHOUT ROWID;
CREATE TABLE bounds (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  bound TEXT NOT NULL,
  share REAL NOT NULL,
  PRIMARY KEY (run, bound)
) WITHOUT ROWID;
CREATE TABLE roofline (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  level TEXT NOT NULL,
  bandwidth REAL NOT NULL,
  peak_flops REAL NOT NULL,
  PRIMARY KEY (run, level)
) WITHOUT ROWID;
CREATE VIEW results AS
  SELECT id, study, machine, workload, kind, chips, settings, plan, fits, reason, time_s,
         tokens_per_s, flops_per_chip, flops_per_chip_palm, mfu, mfu_palm, memory_total_bytes,
         memory_capacity_bytes, ttft_s, tpot_s, goodput, run_time_s, chip_hours,
         fidelity, version, created
  FROM runs;
)sql"};

/// The file's format: 0 if it is empty.
std::int64_t format_of(Sqlite& database) {
  const SqlRow header =
      database
          .query(
              "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
              "FROM pragma_application_id, pragma_user_version")
          .rows.front();
  const auto owner = std::get<std::int64_t>(header[0]);
  const auto version = std::get<std::int64_t>(header[1]);
  if (owner == 0 && version == 0 && std::get<std::int64_t>(header[2]) == 0) return 0;
  if (owner != application_id || version < 1) {
    throw StoreError(database.path() + ": is not a ridgesim database; name another file with --db");
  }
  if (version > std::ssize(steps)) {
    throw StoreError(
        fmt::format("{}: is in format {}, and this ridgesim reads up to {}; upgrade it, or name "
                    "another file with --db",
                    database.path(), version, steps.size()));
  }
  return version;
}

}  // namespace

void prepare_schema(Sqlite& database) {
  if (format_of(database) == std::ssize(steps)) return;
  database.transaction([&] {
    // Another process may have done it while this one waited for the lock.
    for (auto step = static_cast<std::size_t>(format_of(database)); step < steps.size(); ++step)
      database.script(steps[step]);
    database.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                application_id, steps.size()));
  });
}

}  // namespace ridgesim
