#include "input/serving_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/regex.hpp>

#include "base/text.hpp"
#include "base/units.hpp"

namespace ridgesim {

// A pool is `workers` copies of tp x pp x attention_dp chips.
Entries read_serving_columns(const std::function<std::string(std::string_view)>& cell,
                             const Location& where) {
  Entries keys;
  const auto set = [&](const char* key, const std::string& value) {
    if (!value.empty()) keys.push_back({key, value, where});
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
  // A table with no column for the size of a chunk may say it in its note.
  static const boost::regex chunk_note(R"(streams (\d+) tokens? a chunk)");
  const std::string note = cell("note");
  if (boost::smatch found; boost::regex_search(note, found, chunk_note))
    set("job.stream_tokens", found[1]);
  for (const auto& [column, key] : {std::pair("clients", "job.batch"),
                                    {"rate", "job.rate"},
                                    {"requests", "job.requests"},
                                    {"length_ratio", "job.length_ratio"},
                                    {"stream_tokens", "job.stream_tokens"},
                                    {"draft_tokens", "job.draft.tokens"},
                                    {"acceptance", "job.draft.acceptance"},
                                    {"prefill_tp", "job.prefill.tp"},
                                    {"prefill_pp", "job.prefill.pp"},
                                    {"prefill_ep", "job.prefill.ep"},
                                    {"prefill_expert_tp", "job.prefill.expert_tp"}})
    set(key, cell(column));
  set("plan.dp", fmt::format("{}", count("workers") * count("attention_dp")));
  const double prefill_chips = count("prefill_workers") * count("prefill_tp") *
                               count("prefill_pp") * count("prefill_attention_dp");
  if (!cell("prefill_workers").empty()) set("job.prefill.chips", fmt::format("{}", prefill_chips));
  if (!cell("max_batch").empty())
    set("job.max_sequences",
        fmt::format("{}", std::ceil(count("max_batch") / count("attention_dp"))));
  return keys;
}

}  // namespace ridgesim
