// The keys are those that `vllm bench serve --save-result` writes (vllm/benchmarks/serve.py).
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/regex.hpp>
#include <cstdlib>
#include <map>
#include <sstream>

#include "base/enum.hpp"
#include "base/text.hpp"
#include "input/benchmark_logs.hpp"
#include "input/json_text.hpp"
#include "input/presets.hpp"

namespace ridgesim {
namespace {

/// Columns that only the user knows, which --metadata may also have put in the file.
constexpr auto deployment_columns = words("chip", "chips", "model", "workers", "tp", "pp", "ep",
                                          "dtype", "weight_dtype", "kv_dtype");
constexpr auto result_columns = std::to_array<std::pair<const char*, const char*>>({
    {"tpot_ms", "mean_tpot_ms"},
    {"output_tokens_per_s", "output_throughput"},
    {"ttft_ms", "mean_ttft_ms"},
    {"ttft_median_ms", "median_ttft_ms"},
    {"ttft_p99_ms", "p99_ttft_ms"},
    {"tpot_p99_ms", "p99_tpot_ms"},
});

using Cells = std::map<std::string, std::string>;

/// 0 if it is missing, or is no number, as an unlimited rate's "inf" is not.
double number_in_result(const Json& result, const char* key) {
  return result.contains(key) && result[key].is_number() ? result[key].get<double>() : 0;
}

std::string text_in_result(const Json& result, const std::string& key) {
  if (!result.contains(key) || result[key].is_null() || result[key].is_structured()) return "";
  return result[key].is_string() ? result[key].get<std::string>() : result[key].dump();
}

/// A preset, if the id is one with a publisher's usual additions. Otherwise the id itself.
std::string model_of_id(const std::string& id) {
  static const boost::regex additions("^.*/(meta-)?|-(instruct|chat|it|hf|v0\\.\\d)(?=-|$)");
  constexpr std::size_t longest_id = 300;
  const std::string bare = boost::regex_replace(lower(id.substr(0, longest_id)), additions, "");
  return find_preset(bare, {"models"}) != nullptr ? bare : id;
}

Cells load_of(const Json& result, const Location& where) {
  const double requests = number_in_result(result, "completed");
  if (requests < 1 || number_in_result(result, "total_output_tokens") < 1)
    throw InputError(where, "completed",
                     "has no finished requests with their tokens; give what `vllm bench serve "
                     "--save-result` wrote");
  if (const double sent = number_in_result(result, "num_prompts"); requests < 0.95 * sent)
    throw InputError(where, "completed",
                     fmt::format("only {} of {} requests finished, so the figures are not of that "
                                 "load; run the benchmark again",
                                 requests, sent));
  const auto mean = [&](const char* key) {
    return fmt::format("{:.0f}", std::max(1.0, number_in_result(result, key) / requests));
  };
  Cells cells{{"software", "vllm"},
              {"requests", fmt::format("{:.0f}", requests)},
              {"input_len", mean("total_input_tokens")},
              {"output_len", mean("total_output_tokens")}};
  const double rate = number_in_result(result, "request_rate");
  const double clients = number_in_result(result, "max_concurrency");
  // With both, the limit on clients is the load only if it held the arrivals back.
  constexpr double kept_up = 0.8;
  const bool arrives =
      rate > 0 && (clients < 1 || number_in_result(result, "request_throughput") > kept_up * rate);
  cells["mode"] = arrives ? "poisson" : (clients >= 1 ? "closed_loop" : "offline");
  cells["rate"] = arrives ? fmt::format("{}", rate) : "";
  cells["clients"] = !arrives && clients >= 1 ? fmt::format("{:.0f}", clients) : "";
  for (const auto& [column, key] : result_columns)
    cells[column] = number_in_result(result, key) > 0 ? text_in_result(result, key) : "";
  if (std::ranges::all_of(result_columns,
                          [&](const auto& own) { return cells[own.first].empty(); }))
    throw InputError(where, "mean_tpot_ms",
                     "is not a number, nor is any other latency or throughput; give what `vllm "
                     "bench serve --save-result` wrote");
  return cells;
}

void add_deployment(Cells& cells, const Json& result, const Cells& given, const Location& where) {
  for (const auto& [column, value] : given)
    cells[column] = value.empty() ? text_in_result(result, column) : value;
  if (given.at("model").empty()) cells["model"] = model_of_id(text_in_result(result, "model_id"));
  if (cells["chip"].empty() || cells["model"].empty() || (cells["chips"] + cells["tp"]).empty())
    throw InputError(where, "",
                     "vLLM's results do not say what served them; add chip=NAME and tp=N, with "
                     "pp=N, workers=N or model=NAME where those are needed");
  const auto count = [&](const char* column) {
    return std::max(1.0, std::strtod(cells[column].c_str(), nullptr));
  };
  const double groups = count("pp") * count("workers");
  if (cells["tp"].empty()) cells["tp"] = fmt::format("{}", count("chips") / groups);
  if (cells["chips"].empty()) cells["chips"] = fmt::format("{}", count("tp") * groups);
}

/// One result, a list of them, or one after another, as --append-result leaves them.
std::vector<Json> results_in(const std::string& text, const std::string& file) {
  // Python writes these for numbers that JSON lacks.
  static const boost::regex unbounded(R"((?<=[:,\[])\s*(-?Infinity|NaN))");
  std::istringstream stream(boost::regex_replace(text, unbounded, "null"));
  std::vector<Json> results;
  try {
    for (Json value; !(stream >> std::ws).eof();) {
      stream >> value;
      if (!value.is_array()) value = Json::array({std::move(value)});
      for (Json& result : value) results.push_back(std::move(result));
    }
  } catch (const Json::exception&) {
    throw InputError({file}, "", "starts as JSON and is not; check that it was copied whole");
  }
  return results;
}

}  // namespace

std::optional<Table> read_vllm_benchmark(const std::string& text, const std::string& file,
                                         Entries& arguments) {
  static const boost::regex json_start(R"(\A\s*(\[\s*)?\{)");
  if (!boost::regex_search(text, json_start, boost::match_continuous)) return std::nullopt;
  Cells given;
  for (const std::string_view column : deployment_columns)
    given[std::string(column)] = take_argument(arguments, std::string(column));
  Table table{file, {}, {}};
  for (const Json& result : results_in(text, file)) {
    const Location where{file, static_cast<int>(table.rows.size()) + 1};
    Cells cells = load_of(result, where);
    add_deployment(cells, result, given, where);
    table.columns.clear();
    Table::Row& row = table.rows.emplace_back(Table::Row{where.line, {}});
    for (const auto& [column, value] : cells) {
      table.columns.push_back(column);
      row.cells.push_back(value);
    }
  }
  return table;
}

}  // namespace ridgesim
