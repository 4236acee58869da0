#include "input/serving_columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/units.hpp"

namespace ridgesim {

// A pool is `workers` copies of tp x pp x attention_dp chips.
ServingColumns read_serving_columns(const std::function<std::string(std::string_view)>& cell,
                                    const Location& where) {
  ServingColumns keys;
  const auto set = [&](const char* key, const std::string& value) {
    if (!value.empty()) keys.workload.push_back({key, value, where});
  };
  const auto count = [&](const char* column) {
    try {
      return cell(column).empty() ? 1 : parse_number(cell(column));
    } catch (const InputError& error) {
      throw InputError(where, column, error.what());
    }
  };
  std::string mode = lower(cell("mode"));
  std::ranges::replace(mode, '_', '-');
  set("job.kind", "serve");
  set("job.load", mode);
  for (const auto& [column, key] : {std::pair("clients", "job.batch"),
                                    {"rate", "job.rate"},
                                    {"requests", "job.requests"},
                                    {"length_ratio", "job.length_ratio"},
                                    {"draft_tokens", "job.draft.tokens"},
                                    {"acceptance", "job.draft.acceptance"},
                                    {"prefill_tp", "job.prefill.tp"},
                                    {"prefill_pp", "job.prefill.pp"},
                                    {"prefill_ep", "job.prefill.ep"}})
    set(key, cell(column));
  set("plan.dp", fmt::format("{}", count("workers") * count("attention_dp")));
  // A prefill pool's experts are cut over the ranks that `ep` leaves, so this says nothing more.
  cell("prefill_expert_tp");
  const double prefill_chips = count("prefill_workers") * count("prefill_tp") *
                               count("prefill_pp") * count("prefill_attention_dp");
  if (!cell("prefill_workers").empty()) set("job.prefill.chips", fmt::format("{}", prefill_chips));
  if (!cell("max_batch").empty())
    keys.machine.push_back(
        {"software.batching.max_sequences",
         fmt::format("{}", std::ceil(count("max_batch") / count("attention_dp"))), where});
  return keys;
}

}  // namespace ridgesim
