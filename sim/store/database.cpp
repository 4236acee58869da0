#include "store/database.hpp"

#include <fmt/format.h>

#include "store/schema.hpp"
#include "store/settings_json.hpp"

namespace ridgesim {
namespace {

template <class T>
SqlValue or_null(const std::optional<T>& value) {
  return value ? SqlValue(*value) : SqlValue();
}

SqlValue text(std::string_view view) { return std::string(view); }

std::string run_insertion() {
  std::string columns;
  std::string slots;
  for (const Metric& metric : metrics()) {
    columns += fmt::format(", {}", metric.key);
    slots += ", ?";
  }
  return fmt::format(
      "INSERT INTO runs (study, point, version, fidelity, machine_description, "
      "workload_description, changes, "
      "machine, workload, kind, chips, settings, plan, fits, reason{}) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?{}) ON CONFLICT DO NOTHING RETURNING id",
      columns, slots);
}

}  // namespace

Database::Database(const std::string& path, bool create) : sql_(path, create) {
  prepare_schema(sql_);
}

Count Database::open_study(const std::string& kind, const std::string& name,
                           const std::optional<std::string>& signature) {
  Count id = 0;
  sql_.transaction([&] {
    const auto known =
        sql_.integer("SELECT id FROM studies WHERE signature = ?", {or_null(signature)});
    id = known ? *known
               : sql_.insert("INSERT INTO studies (kind, name, signature) VALUES (?, ?, ?)",
                             {kind, name, or_null(signature)});
  });
  return id;
}

Count Database::description_id(const std::string& yaml) {
  const auto known = sql_.integer("SELECT id FROM descriptions WHERE yaml = ?", {yaml});
  return known ? *known : sql_.insert("INSERT INTO descriptions (yaml) VALUES (?)", {yaml});
}

Count Database::add(const std::vector<RunRecord>& runs, std::optional<Count> study) {
  const std::string insertion = run_insertion();
  Count last = 0;
  sql_.transaction([&] {
    std::map<const Provenance*, std::pair<Count, Count>> described;
    for (const RunRecord& run : runs) {
      const auto [ids, fresh] = described.try_emplace(run.provenance);
      if (fresh)
        ids->second = {description_id(run.provenance->machine_yaml),
                       description_id(run.provenance->workload_yaml)};
      const Point& point = *run.point;
      const Result* result = point.result ? &*point.result : nullptr;
      const auto& [machine, workload] = *run.scenario;
      SqlRow row{
          or_null(study),
          or_null(run.place),
          run.provenance->version,
          text(name(result != nullptr ? result->fidelity : Fidelity::fast)),
          ids->second.first,
          ids->second.second,
          settings_json(run.changes, false),
          machine.name,
          workload.name,
          text(name(result != nullptr ? result->job.kind : workload.job.kind)),
          result != nullptr ? result->chips : machine.chips,
          settings_json(point.settings),
          result != nullptr ? SqlValue(settings_json(settings_of(result->plan))) : SqlValue(),
          Count{result != nullptr && result->fits()},
          point.reason.empty() ? SqlValue() : point.reason};
      for (const Metric& metric : metrics())
        row.push_back(result != nullptr ? or_null(metric.read(*result)) : SqlValue());
      const auto id = sql_.integer(insertion, row);
      if (id && result != nullptr && run.detail) add_detail(*id, *result);
      last = id.value_or(last);
    }
  });
  return last;
}

void Database::add_detail(Count run, const Result& result) {
  for (const OpCost& op : result.ops) {
    sql_.insert(
        "INSERT INTO operators VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {run, text(name(op.phase)), op.name, op.count, op.flops.value, op.bytes.value,
         op.intensity().value, op.cycles.value, op.time.value, text(name(op.bound)), op.limit});
  }
  const auto add_ladder = [&](const char* phase, const Account& account) {
    Count position = 0;
    for (const Rung& rung : account.gap) {
      sql_.insert("INSERT INTO ladder VALUES (?, ?, ?, ?, ?, ?)",
                  {run, text(phase), position++, text(rung.cause), rung.time.value,
                   rung.flops_per_chip.value});
    }
  };
  add_ladder("all", result);
  if (result.prefill) add_ladder("prefill", *result.prefill);
  if (result.decode) add_ladder("decode", *result.decode);
  for (const MemoryKind kind : all<MemoryKind>()) {
    sql_.insert("INSERT INTO memory VALUES (?, ?, ?)",
                {run, text(name(kind)), result.memory[kind].value});
  }
  for (const Bound bound : all<Bound>())
    sql_.insert("INSERT INTO bounds VALUES (?, ?, ?)",
                {run, text(name(bound)), result.time_by_bound[bound]});
  for (const auto& [level, bandwidth] : result.roofline.bandwidth) {
    sql_.insert("INSERT OR REPLACE INTO roofline VALUES (?, ?, ?, ?)",
                {run, level, bandwidth.value, result.roofline.peak_flops.value});
  }
}

SqlTable Database::results(const RunFilter& filter) {
  return sql_.query(
      "SELECT * FROM (SELECT * FROM results WHERE (?1 IS NULL OR id = ?1) AND (?2 IS NULL OR study "
      "= ?2) "
      "AND (?3 IS NULL OR instr(lower(machine), lower(?3))) AND (?4 IS NULL OR "
      "instr(lower(workload), lower(?4))) "
      "ORDER BY id DESC LIMIT ?5) ORDER BY id",
      {or_null(filter.id), or_null(filter.study), or_null(filter.machine), or_null(filter.workload),
       filter.last.value_or(-1)});
}

std::optional<StoredInputs> Database::inputs(Count run) {
  const SqlTable table = sql_.query(
      "SELECT version, m.yaml, w.yaml, changes, settings, fidelity FROM runs "
      "JOIN descriptions m ON m.id = machine_description "
      "JOIN descriptions w ON w.id = workload_description WHERE runs.id = ?",
      {run});
  if (table.rows.empty()) return std::nullopt;
  const auto cell = [&](std::size_t index) {
    return std::get<std::string>(table.rows.front()[index]);
  };
  return StoredInputs{{cell(0), cell(1), cell(2)},
                      settings_from_json(cell(3)),
                      settings_from_json(cell(4)),
                      cell(5)};
}

}  // namespace ridgesim
