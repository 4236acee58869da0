#include "input/measurements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/units.hpp"
#include "input/csv.hpp"
#include "input/description.hpp"
#include "input/expand.hpp"
#include "input/network_columns.hpp"
#include "input/text_file.hpp"

namespace ridgesim {
namespace {

struct Format {
  std::string_view kind;
  std::string_view signature;  ///< Columns that only this kind has together.
  std::string_view measured;
};

constexpr auto formats = std::to_array<Format>({
    {"training", "model global_batch seq_len", "step_time_s"},
    {"inference", "model metric", "value"},
    {"collective", "op ranks bytes", "time_us"},
    {"mla", "kv_lora_rank heads", "time_us"},
    {"attention", "heads kv_len", "time_us"},
    {"moe", "experts tokens", "time_us"},
    {"vector", "op rows cols", "time_us"},
    {"gemm", "m n k chip", "time_us"},
});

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
});

class Reader {
 public:
  Reader(const std::filesystem::path& path, const Entries& overrides)
      : folder_(path.parent_path()),
        overrides_(overrides),
        table_(read_csv(read_text(path, largest_table), path.string(),
                        {"chip", "dtype", "software", "time_us", "model"})),
        format_(recognise()) {}

  MeasurementFile read(const std::vector<RowFilter>& filters, const std::vector<RowFilter>& marks) {
    file_.kind = format_.kind;
    for (const Table::Row& row : table_.rows) {
      row_ = &row;
      if (passes(filters)) file_.rows.emplace_back(read_row()).labels.marked = passes(marks);
    }
    used_.insert({"version", "url", "reported", "note", ""});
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
  [[nodiscard]] const Format& recognise() const {
    for (const Format& format : formats) {
      const std::vector<std::string> needed = split(format.signature, " ");
      if (std::all_of(needed.begin(), needed.end(),
                      [&](const std::string& column) { return table_.has(column); }))
        return format;
    }
    std::vector<std::string> kinds;
    for (const Format& format : formats)
      kinds.push_back(fmt::format("{} ({})", format.kind, format.signature));
    throw InputError({table_.file}, "",
                     "the header is of no known kind; it needs the columns of " + join(kinds));
  }

  const std::string& cell(std::string_view column) {
    used_.emplace(column);
    return table_.cell(*row_, column);
  }
  [[nodiscard]] Location here() const { return {table_.file, row_->line}; }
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

  Measurement read_row() {
    Measurement row;
    row.labels = {cell("id").empty() ? fmt::format("line-{}", row_->line) : cell("id"),
                  cell("source"), cell("grade"), cell("chip"), !cell("assumed").empty()};
    try {
      if (row_->cells.size() > table_.columns.size())
        throw InputError(here(), "",
                         "has more cells than the header; quote any value with a comma");
      check_separators();
      if (!cell(format_.measured).empty()) {
        const double measured = number(format_.measured, 0);
        if (measured <= 0)
          throw InputError(here(), std::string(format_.measured),
                           "must be above 0; mend it or leave it empty");
        row.measured = measured;
      }
      if (format_.measured == "time_us") {
        row.subject = read_query();
      } else {
        row.subject = read_run();
      }
      row.machine = machine();
    } catch (const InputError& error) {
      row.problem = join(split(error.what(), "\n"), "; ");
    }
    return row;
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

  Query read_query() {
    Query query;
    for (const QueryKind kind : all<QueryKind>()) {
      if (name(kind) == format_.kind) query.kind = kind;
    }
    query.warm = true;  // Benchmarks replay their buffers.
    Entries entries;
    for (const Field& field : fields_of(query)) {
      if (!cell(field.key).empty()) entries.push_back({field.key, cell(field.key), here()});
    }
    ridgesim::apply(entries, [&] { return fields_of(query); });
    return query;
  }

  MeasuredRun read_run() {
    const bool training = format_.kind == "training";
    Entries entries = model_entries();
    const auto set = [&](std::string_view key, const std::string& value) {
      entries.push_back({std::string(key), value, here()});
    };
    for (const char* key : {"plan.tp", "plan.pp", "plan.vpp", "plan.cp", "plan.ep"}) set(key, "1");
    set("job.kind", training ? "train" : "infer");
    for (const auto& [column, key] : run_keys) {
      if (!cell(column).empty()) set(key, cell(column));
    }
    MeasuredRun run;
    if (!training) {
      ridgesim::apply({{"metric", cell("metric"), here()}}, [&] {
        FieldTable table;
        Fields(table).choice("metric", run.metric, "");
        return table;
      });
      set("job.head_dtype", "bf16");  // Serving stacks quantise only the layers.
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
    run.workload = make_workload(entries);
    return run;
  }

  Entries model_entries() {
    const std::string name = cell("model");
    if (const auto known = models_.find(name); known != models_.end()) return known->second;
    const std::filesystem::path beside = folder_ / "models.csv";
    if (!shapes_ && std::filesystem::exists(beside))
      shapes_ = read_csv(read_text(beside, largest_table), beside.string(), {"model"});
    Entries entries;
    for (const Table::Row& row : shapes_ ? shapes_->rows : std::vector<Table::Row>{}) {
      if (lower(shapes_->cell(row, "model")) == lower(name)) entries = shape_entries(*shapes_, row);
    }
    if (entries.empty())
      append_expanded(entries, {{"model", name, here()}}, Side::workload, folder_);
    return models_[name] = entries;
  }

  static Entries shape_entries(const Table& shapes, const Table::Row& row) {
    const Location where{shapes.file, row.line};
    Entries entries{{"model.name", shapes.cell(row, "model"), where}};
    Model model;
    for (const Field& field : fields_of(model)) {
      if (const std::string& value = shapes.cell(row, field.key); !value.empty())
        entries.push_back({"model." + field.key, value, where});
    }
    const std::vector<std::string> latent = split(shapes.cell(row, "mla"), "/");
    constexpr auto parts = words("q_rank", "kv_rank", "nope_dim", "rope_dim", "v_dim");
    if (!latent.empty() && latent.size() != parts.size())
      throw InputError(where, "mla", "needs five numbers: q rank/kv rank/nope/rope/v");
    for (std::size_t i = 0; i < latent.size(); ++i)
      entries.push_back({fmt::format("model.latent.{}", parts[i]), latent[i], where});
    // The table has no column for positions. Models with layer norms mostly add theirs once.
    if (shapes.cell(row, "norm") == "layernorm" && !shapes.has("rope"))
      entries.push_back({"model.rope", "false", where});
    return entries;
  }

  std::shared_ptr<Machine> machine() {
    const bool collective = format_.kind == "collective";
    const bool training = format_.kind == "training";
    const char* chips = collective ? "ranks" : "chips";
    const char* per_node = collective ? "ranks_per_node" : "chips_per_node";
    const char* nic = collective ? "nic_gbps" : "nic_gbps_per_chip";
    const NetworkColumns fabric{cell("fabric"),
                                cell(per_node),
                                cell("nics_per_node"),
                                cell(nic),
                                number(chips, 1) > number(per_node, HUGE_VAL),
                                here()};
    const std::vector<std::string> identity{
        cell("chip"),     cell("software"),     cell(chips),     fabric.fabric,
        fabric.node_size, fabric.nics_per_node, fabric.nic_gbps, cell("flash_attention")};
    if (const auto known = machines_.find(identity); known != machines_.end()) return known->second;

    if (cell("chip").empty())
      throw InputError(here(), "chip", "is missing; name a preset or a file");
    Entries entries = load_entries(cell("chip"), Side::machine, folder_);
    Entries own;
    if (!cell("software").empty()) own.push_back({"software", cell("software"), here()});
    if (!cell(chips).empty()) own.push_back({"chips", cell(chips), here()});
    if (!cell("flash_attention").empty())
      own.push_back({"software.fusion.attention", cell("flash_attention"), here()});
    append_expanded(entries, own, Side::machine, folder_);
    if (!fabric.fabric.empty() || !fabric.node_size.empty()) reshape_network(entries, fabric);
    append_expanded(entries, overrides_, Side::machine);
    entries = with_default_software(entries, training ? JobKind::train : JobKind::infer);
    auto made = std::make_shared<Machine>(make_machine(entries));
    file_.origins[made.get()] = {cell("chip"), entries};
    return machines_[identity] = made;
  }

  std::filesystem::path folder_;
  const Entries& overrides_;
  Table table_;
  const Format& format_;
  const Table::Row* row_ = nullptr;
  std::optional<Table> shapes_;
  std::set<std::string, std::less<>> used_;
  std::map<std::string, Entries> models_;
  std::map<std::vector<std::string>, std::shared_ptr<Machine>> machines_;
  MeasurementFile file_;
};

}  // namespace

MeasurementFile read_measurements(const std::filesystem::path& path, const Entries& overrides,
                                  const std::vector<RowFilter>& filters,
                                  const std::vector<RowFilter>& marks) {
  return Reader(path, overrides).read(filters, marks);
}

}  // namespace ridgesim
