#include "input/table_formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace ridgesim {
namespace {

const std::vector<TableFormat>& table_formats() {
  using enum Observable;
  const std::vector<MeasuredColumn> of_kernel{{"time_us"}, {"power_w", power}};
  static const std::vector<TableFormat> formats{
      // A table of what fitted gives the memory that the allocator took, since that is what ran
      // out.
      {.kind = "memory",
       .signature = "model global_batch seq_len fits",
       .measured = {{"fits", fits}, {"peak_bytes", reserved_bytes}, {"step_time_s"}},
       .training = true},
      {.kind = "training",
       .signature = "model global_batch seq_len",
       .measured =
           {{"step_time_s"}, {"peak_bytes", tensor_bytes}, {"power_w", power}, {"fits", fits}},
       .training = true},
      {"inference", "model metric", {{"value"}, {"power_w", power}}},
      {"serving",
       "model mode input_len output_len workers",
       {{"tpot_ms"},
        {"output_tokens_per_s"},
        {"ttft_ms"},
        {"ttft_median_ms"},
        {"ttft_p99_ms"},
        {"tpot_p99_ms"}}},
      {"cache",
       "model memory_fraction",
       {{"kv_tokens", cache_tokens},
        {"kv_bytes", cache_bytes},
        {"weight_bytes", weight_bytes},
        {"activation_bytes", activation_bytes},
        {"other_bytes", runtime_bytes}}},
      {"kernels", "kernel chip sustained_s", of_kernel, QueryKind::gemm, true},
      {"collective", "op ranks bytes", {{"time_us"}}, QueryKind::collective},
      {"mla", "kv_lora_rank heads", of_kernel, QueryKind::mla},
      {"train-attention", "heads kv_len head_dim v_head_dim", of_kernel, QueryKind::attention,
       true},
      {"attention", "heads kv_len", of_kernel, QueryKind::attention},
      {"moe", "experts tokens", of_kernel, QueryKind::moe},
      {"vector", "op rows cols", of_kernel, QueryKind::vector},
      {"train-gemm", "m n k chip accumulate", of_kernel, QueryKind::gemm, true},
      {"gemm", "m n k chip", of_kernel, QueryKind::gemm}};
  return formats;
}

}  // namespace

const TableFormat& format_of(const Table& table) {
  std::vector<std::string> kinds;
  for (const TableFormat& format : table_formats()) {
    if (std::ranges::all_of(split(format.signature, " "),
                            [&](const std::string& column) { return table.has(column); }))
      return format;
    kinds.push_back(fmt::format("{} ({})", format.kind, format.signature));
  }
  throw InputError({table.file}, "",
                   "the header is of no known kind; it needs the columns of " + join(kinds));
}

std::vector<MeasuredColumn> measured_columns(const TableFormat& format, const Table& table,
                                             const std::vector<std::string>& wanted) {
  std::vector<MeasuredColumn> columns;
  std::vector<std::string_view> names;
  for (const MeasuredColumn& column : format.measured) {
    names.push_back(column.name);
    const auto is_it = [&](const std::string& name) { return lower(name) == column.name; };
    if (wanted.empty() ? table.has(column.name) : std::ranges::any_of(wanted, is_it))
      columns.push_back(column);
  }
  if (!columns.empty()) return columns;
  if (wanted.empty()) return {format.measured.front()};
  throw InputError({table.file}, "--metric",
                   fmt::format("a table of {} has no measured column '{}'; choose one of {}",
                               format.kind, join(wanted), join(names)));
}

}  // namespace ridgesim
