#include "input/measurements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/units.hpp"
#include "input/arguments.hpp"
#include "input/benchmark_logs.hpp"
#include "input/csv.hpp"
#include "input/description.hpp"
#include "input/expand.hpp"
#include "input/measured_models.hpp"
#include "input/model_import.hpp"
#include "input/network_columns.hpp"
#include "input/serving_columns.hpp"
#include "input/table_formats.hpp"
#include "input/text_file.hpp"

namespace ridgesim {
namespace {

/// Columns of whole runs, and the keys that they set.
constexpr auto run_keys = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"dtype", "job.dtype"},
    {"weight_dtype", "job.weight_dtype"},
    {"kv_dtype", "job.kv_dtype"},
    {"seq_len", "job.seq_len"},
    {"global_batch", "job.batch"},
    {"batch", "job.batch"},
    {"input_len", "job.input_len"},
    {"output_len", "job.output_len"},
    {"micro_batch", "plan.micro_batch"},
    {"tp", "plan.tp"},
    {"pp", "plan.pp"},
    {"vpp", "plan.vpp"},
    {"cp", "plan.cp"},
    {"ep", "plan.ep"},
    {"dp", "plan.dp"},
    {"zero", "plan.zero"},
    {"sequence_parallel", "plan.sequence_parallel"},
    {"recompute", "plan.recompute"},
    {"fsdp_shard", "plan.fsdp_shard"},
    {"expert_tp", "plan.expert_tp"},
    {"length_spread", "job.length_spread"},
    {"max_batch_tokens", "job.max_batch_tokens"},
});

/// Columns that change the machine: the key, and the unit of a bare number.
constexpr auto machine_keys = std::to_array<std::array<std::string_view, 3>>({
    {"software", "software", ""},
    {"flash_attention", "software.fusion.attention", ""},
    {"power_limit_w", "chip.power.limit", " W"},
    {"locked_clock_mhz", "chip.power.locked_clock", " MHz"},
    {"memory_fraction", "software.batching.memory_share", ""},
});

Table table_in(const std::filesystem::path& path, Entries& arguments) {
  if (is_model_file(path))
    throw InputError({path.string()}, "",
                     "is a model and no table; simulate it with `ridgesim run`");
  const std::string text = read_text(path, largest_table);
  if (std::optional<Table> log = read_benchmark_log(text, path.string(), arguments)) {
    // A file that is named on the command line is a path from here, and not from the log.
    for (Table::Row& row : log->rows) {
      for (const char* column : {"chip", "model"}) {
        std::error_code ignored;
        if (const std::string name = log->cell(row, column); std::filesystem::exists(name, ignored))
          std::ranges::replace(row.cells, name, std::filesystem::absolute(name).string());
      }
    }
    return std::move(*log);
  }
  return read_csv(text, path.string(), {"chip", "dtype", "software", "time_us", "model"});
}

class Reader {
 public:
  Reader(const std::filesystem::path& path, Entries overrides)
      : folder_(path.parent_path()),
        models_(folder_),
        overrides_(std::move(overrides)),
        table_(table_in(path, overrides_)),
        format_(format_of(table_)) {}

  MeasurementFile read(const std::vector<RowFilter>& filters, const std::vector<RowFilter>& marks,
                       const std::vector<std::string>& metrics) {
    file_.kind = format_.kind;
    const std::vector<MeasuredColumn> columns = measured_columns(format_, table_, metrics);
    for (const MeasuredColumn& column : columns) file_.columns.emplace_back(column.name);
    for (const Table::Row& row : table_.rows) {
      row_ = &row;
      if (!passes(filters)) continue;
      Measurement subject = read_subject();
      subject.line = row.line;
      subject.labels.marked = passes(marks);
      for (const MeasuredColumn& column : columns) file_.rows.push_back(measure(subject, column));
    }
    for (const MeasuredColumn& column : format_.measured) used_.emplace(column.name);
    // What a run reached or found is neither an input nor predicted.
    used_.insert({"version", "url", "reported", "note", "sweep", "clock_mhz", "total_bytes", ""});
    std::vector<std::string> ignored;
    std::copy_if(table_.columns.begin(), table_.columns.end(), std::back_inserter(ignored),
                 [&](const auto& column) { return !used_.contains(column); });
    const bool any_read = std::any_of(file_.rows.begin(), file_.rows.end(),
                                      [](const Measurement& row) { return row.problem.empty(); });
    if (!ignored.empty() && any_read)
      file_.notices.push_back(
          fmt::format("{}: ignoring unknown columns: {}", table_.file, join(ignored)));
    return std::move(file_);
  }

 private:
  const std::string& cell(std::string_view column) {
    used_.emplace(column);
    return table_.cell(*row_, column);
  }
  [[nodiscard]] Location here() const { return {table_.file, row_->line}; }
  /// Whether each row names its own kind of kernel.
  [[nodiscard]] bool mixed() const { return format_.kind == "kernels"; }
  double number(std::string_view column, double absent) {
    try {
      return cell(column).empty() ? absent : parse_number(cell(column));
    } catch (const InputError& error) {
      throw InputError(here(), std::string(column), error.what());
    }
  }
  [[nodiscard]] bool passes(const std::vector<RowFilter>& filters) const {
    return std::all_of(filters.begin(), filters.end(), [&](const RowFilter& filter) {
      if (!table_.has(filter.column))
        throw InputError({table_.file}, filter.column,
                         "is not a column; " + suggestion(filter.column, table_.columns));
      const std::string& value = table_.cell(*row_, filter.column);
      return filter.negated !=
             (std::find(filter.values.begin(), filter.values.end(), value) != filter.values.end());
    });
  }

  Measurement read_subject() {
    Measurement row;
    row.labels = {cell("id").empty() ? fmt::format("line-{}", row_->line) : cell("id"),
                  cell("source"), cell("grade"), cell("chip"), !cell("assumed").empty()};
    try {
      if (row_->cells.size() > table_.columns.size())
        throw InputError(here(), "",
                         "has more cells than the header; quote any value with a comma");
      check_separators();
      read_settings();
      if (format_.query) {
        row.subject = read_query(*format_.query);
      } else {
        row.subject = read_run();
      }
      row.machine = machine();
    } catch (const InputError& error) {
      row.problem = join(split(error.what(), "\n"), "; ");
    }
    return row;
  }

  Measurement measure(Measurement row, const MeasuredColumn& column) {
    row.labels.column = column.name;
    row.observable = column.observable;
    if (auto* run = std::get_if<MeasuredRun>(&row.subject);
        run != nullptr && format_.kind == "serving") {
      const bool median = lower(cell("statistic")) == "median";
      run->metric = named<RunMetric>(column.name).value_or(RunMetric::tpot_ms);
      if (median && run->metric == RunMetric::ttft_ms) run->metric = RunMetric::ttft_median_ms;
      if (median && run->metric == RunMetric::tpot_ms) run->metric = RunMetric::tpot_median_ms;
    }
    // A run that was timed did fit.
    if (column.observable == Observable::fits && !cell("step_time_s").empty()) row.measured = 1;
    if (cell(column.name).empty()) return row;
    try {
      if (column.observable == Observable::fits) {
        bool fits = false;
        read_cell(column.name, [&](const Fields& fields) { fields.value(column.name, fits, ""); });
        row.measured = fits ? 1 : 0;
      } else if (const double measured = number(column.name, 0); measured > 0) {
        row.measured = measured;
      } else {
        throw InputError(here(), std::string(column.name),
                         "must be above 0; mend it or leave it empty");
      }
    } catch (const InputError& error) {
      row.problem = join(split(error.what(), "\n"), "; ");
    }
    return row;
  }

  template <class Declare>
  void read_cell(std::string_view column, const Declare& declare_it) {
    ridgesim::apply({{std::string(column), cell(column), here()}}, [&] {
      FieldTable table;
      declare_it(Fields(table));
      return table;
    });
  }

  /// KEY=VALUE, separated by spaces. A word without a key is the unit of the value before it.
  void read_settings() {
    machine_settings_.clear();
    workload_settings_.clear();
    Entry* last = nullptr;
    for (const std::string& word : split(cell("settings"), " \t")) {
      const std::size_t sign = word.find('=');
      if (sign == std::string::npos && last != nullptr) {
        last->value += " " + word;
        continue;
      }
      if (sign == std::string::npos || sign == 0)
        throw InputError(here(), "settings",
                         fmt::format("'{}' is not KEY=VALUE; write it like plan.tp=8", word));
      Entry entry = parse_argument(word);
      entry.where = here();
      const bool of_workload = is_workload_key(entry.key);
      if (of_workload && format_.query)
        throw InputError(here(), entry.key, "does not apply to one operator; take it out");
      last = &(of_workload ? workload_settings_ : machine_settings_).emplace_back(entry);
    }
  }

  /// A size such as 8.000 is eight thousand in half the world's spreadsheets.
  void check_separators() const {
    for (const std::string& column : split("m n k rows cols bytes tokens hidden kv_len q_len "
                                           "seq_len input_len output_len global_batch batch chips",
                                           " ")) {
      const std::string& value = table_.cell(*row_, column);
      if (value.ends_with(".000") && value.size() <= 7)
        throw InputError(
            here(), column,
            fmt::format(
                "'{}' may have a thousands separator or a decimal point; write it with neither",
                value));
    }
  }

  Query read_query(QueryKind kind) {
    Query query{.kind = kind};
    if (mixed()) read_cell("kernel", [&](const Fields& f) { f.choice("kernel", query.kind, ""); });
    query.warm = true;  // Benchmarks replay their buffers.
    query.cache_write = !format_.training;
    Entries entries;
    for (const Field& field : fields_of(query)) {
      if (!cell(field.key).empty()) entries.push_back({field.key, cell(field.key), here()});
    }
    ridgesim::apply(entries, [&] { return fields_of(query); });
    return query;
  }

  MeasuredRun read_run() {
    const bool training = format_.training;
    Entries entries = models_.find(cell("model"), here());
    const auto set = [&](std::string_view key, const std::string& value) {
      entries.push_back({std::string(key), value, here()});
    };
    for (const char* key : {"plan.tp", "plan.pp", "plan.vpp", "plan.cp", "plan.ep"}) set(key, "1");
    set("job.kind", training ? "train" : "infer");
    for (const auto& [column, key] : run_keys) {
      if (!cell(column).empty()) set(key, cell(column));
    }
    MeasuredRun run;
    if (!training) set("job.head_dtype", "bf16");  // Serving stacks quantise only the layers.
    if (format_.kind == "cache") {
      set("job.kind", "serve");
      set("job.output_len", "1");
      if (!cell("max_model_len").empty()) set("job.input_len", cell("max_model_len"));
    } else if (format_.kind == "serving") {
      const Entries keys =
          read_serving_columns([&](std::string_view column) { return cell(column); }, here());
      entries.insert(entries.end(), keys.begin(), keys.end());
    } else if (!training) {
      read_cell("metric", [&](const Fields& fields) { fields.choice("metric", run.metric, ""); });
      // Watts are read once a server has settled, and its speed is taken over the same time.
      run.steady = table_.has("power_w");
      const std::string mode = lower(cell("mode"));
      if (mode == "closed_loop" || mode == "offline") {
        set("job.kind", "serve");
        set("job.load", mode == "offline" ? mode : "closed-loop");
      } else if (!mode.empty() && mode != "static") {
        throw InputError(
            here(), "mode",
            fmt::format("unknown mode '{}'; give static, closed_loop or offline", mode));
      }
    }
    append_expanded(entries, workload_settings_, Side::workload, folder_);
    run.workload = make_workload(entries);
    return run;
  }

  std::shared_ptr<Machine> machine() {
    const bool collective = format_.kind == "collective";
    const char* chips = collective ? "ranks" : "chips";
    const char* per_node = collective ? "ranks_per_node" : "chips_per_node";
    const char* nic = collective ? "nic_gbps" : "nic_gbps_per_chip";
    const NetworkColumns fabric{cell("fabric"),
                                cell(per_node),
                                cell("nics_per_node"),
                                cell(nic),
                                number(chips, 1) > number(per_node, HUGE_VAL),
                                here()};
    std::vector<std::string> identity{cell("chip"),     cell(chips),          fabric.fabric,
                                      fabric.node_size, fabric.nics_per_node, fabric.nic_gbps};
    Entries own;
    for (const auto& [column, key, unit] : machine_keys) {
      if (!cell(column).empty())
        own.push_back({std::string(key), cell(column) + std::string(unit), here()});
    }
    if (!cell("memory_fraction").empty())
      own.push_back({"software.batching.cache_share", "0", here()});
    // Watts, or the limit on them, are those of an operator that is run again and again.
    const bool sustained = mixed() ? !cell("sustained_s").empty()
                                   : table_.has("power_w") || table_.has("power_limit_w");
    if (format_.query && sustained) own.push_back({"chip.power.window", "0 ms", here()});
    if (!cell(chips).empty()) own.push_back({"chips", cell(chips), here()});
    for (const Entries* entries : {&own, &machine_settings_}) {
      for (const Entry& entry : *entries) identity.push_back(entry.key + "=" + entry.value);
    }
    if (const auto known = machines_.find(identity); known != machines_.end()) return known->second;

    if (cell("chip").empty())
      throw InputError(here(), "chip", "is missing; name a preset or a file");
    Entries entries = load_entries(cell("chip"), Side::machine, folder_);
    append_expanded(entries, own, Side::machine, folder_);
    if (!fabric.fabric.empty() || !fabric.node_size.empty()) reshape_network(entries, fabric);
    append_expanded(entries, machine_settings_, Side::machine, folder_);
    append_expanded(entries, overrides_, Side::machine);
    entries = with_default_software(entries, format_.training ? JobKind::train : JobKind::infer);
    auto made = std::make_shared<Machine>(make_machine(entries));
    Origin& origin = file_.origins[made.get()] = {cell("chip"), entries};
    for (const Entries* set : {&own, &machine_settings_}) {
      for (const Entry& entry : *set) origin.own_keys.insert(entry.key);
    }
    return machines_[identity] = made;
  }

  std::filesystem::path folder_;
  MeasuredModels models_;
  Entries overrides_;
  Table table_;
  const TableFormat& format_;
  const Table::Row* row_ = nullptr;
  Entries machine_settings_;
  Entries workload_settings_;
  std::set<std::string, std::less<>> used_;
  std::map<std::vector<std::string>, std::shared_ptr<Machine>> machines_;
  MeasurementFile file_;
};

}  // namespace

MeasurementFile read_measurements(const std::filesystem::path& path, const Entries& overrides,
                                  const std::vector<RowFilter>& filters,
                                  const std::vector<RowFilter>& marks,
                                  const std::vector<std::string>& metrics) {
  return Reader(path, overrides).read(filters, marks, metrics);
}

}  // namespace ridgesim
