#include "input/request_trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "input/csv.hpp"
#include "input/text_file.hpp"
#include "workload/serving.hpp"

namespace ridgesim {

namespace {

/// Each column, by its own name and by those that public traces use.
constexpr std::array<std::string_view, 3> spellings{
    "arrival_s arrival arrival_time arrived_at timestamp time time_s arrival_ms timestamp_ms",
    "input_len input_length input_tokens prompt_tokens prompt_len num_prefill_tokens contexttokens "
    "request_tokens",
    "output_len output_length output_tokens completion_tokens num_decode_tokens generatedtokens "
    "response_tokens"};

std::string column_of(const Table& table, std::string_view names) {
  const std::vector<std::string> options = split(names, " ");
  const auto found =
      std::ranges::find_if(options, [&](const std::string& option) { return table.has(option); });
  if (found == options.end())
    throw InputError({table.file, 1}, options.front(),
                     "is missing; a trace needs the columns arrival_s, input_len and output_len");
  return *found;
}

/// Seconds, a time with its unit, or an ISO date and time.
double seconds_of(const std::string& text, double scale) {
  const std::vector<std::string> parts = split(text, "-: TZ");
  constexpr std::size_t date_parts = 6;
  if (parts.size() == date_parts && text.size() > 4 && text[4] == '-') {
    const auto whole = [&](std::size_t index) {
      return static_cast<unsigned>(std::clamp(parse_number(parts[index]), 0.0, 9999.0));
    };
    const std::chrono::year_month_day day{std::chrono::year(static_cast<int>(whole(0))),
                                          std::chrono::month(std::min(13U, whole(1))),
                                          std::chrono::day(std::min(32U, whole(2)))};
    if (!day.ok())
      throw InputError(
          "", fmt::format("'{}' is not a date; write it like 2024-05-10 18:15:46.5", text));
    return static_cast<double>(std::chrono::sys_days(day).time_since_epoch().count()) * 86400 +
           whole(3) * 3600.0 + whole(4) * 60.0 + parse_number(parts[5]);
  }
  return text.ends_with('s') ? parse_quantity(text, "s") : parse_number(text) * scale;
}

double tokens_of(const std::string& text) {
  const double tokens = parse_number(text);
  if (text.size() > 4 && text[text.size() - 4] == '.')
    throw InputError(
        "",
        fmt::format("'{}' may have a thousands separator or a decimal point; write it with neither",
                    text));
  if (tokens < 1 || tokens > 1e8 || tokens != std::round(tokens))
    throw InputError(
        "", fmt::format("'{}' is not a count of tokens; give a whole number from 1 to 1e8", text));
  return tokens;
}

}  // namespace

std::string read_request_trace(const std::filesystem::path& path) {
  constexpr std::size_t largest_trace = std::size_t{64} << 20;
  const std::string text = read_text(path, largest_trace);
  if (std::ranges::count(text, '\n') > most_requests + 100)
    throw InputError({path.string()}, "", "has more than 2,000,000 requests; give a part of it");
  const Table table = read_csv(text, path.string(), split(spellings[1], " "));
  const std::array columns{column_of(table, spellings[0]), column_of(table, spellings[1]),
                           column_of(table, spellings[2])};
  if (table.rows.empty())
    throw InputError({table.file}, "", "has no requests under its header; add some");
  // Public traces give bare timestamps in seconds and in milliseconds.
  if (const std::string& first = table.cell(table.rows.front(), columns[0]);
      columns[0] == "timestamp" && first.find_first_of(":s") == std::string::npos)
    throw InputError({table.file, table.rows.front().line}, "timestamp",
                     "has no unit; name the column arrival_s or arrival_ms");

  std::vector<std::array<double, 3>> rows;
  std::vector<Problem> problems;
  constexpr std::size_t most_problems = 30;
  for (const Table::Row& row : table.rows) {
    if (problems.size() >= most_problems) break;
    if (row.cells.size() > table.columns.size())
      problems.push_back({{table.file, row.line},
                          "",
                          "has more cells than the header; quote any value with a comma"});
    auto& values = rows.emplace_back();
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const std::string& cell = table.cell(row, columns[index]);
      try {
        values[index] =
            index == 0 ? seconds_of(cell, columns[0].ends_with("_ms") ? 1e-3 : 1) : tokens_of(cell);
        if (values[index] < 0)
          throw InputError("", fmt::format("'{}' is negative; count from the first request", cell));
      } catch (const InputError& error) {
        problems.push_back({{table.file, row.line}, columns[index], error.what()});
      }
    }
  }
  if (!problems.empty()) throw InputError(problems);
  const double first = (*std::ranges::min_element(rows))[0];
  std::string joined;
  for (const auto& [arrival, input, output] : rows)
    joined += fmt::format("{:.12g} {:.0f} {:.0f};", std::round((arrival - first) * 1e6) / 1e6,
                          input, output);
  return joined;
}

}  // namespace ridgesim
