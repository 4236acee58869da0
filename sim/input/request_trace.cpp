#include "input/request_trace.hpp"

#include <date/date.h>
#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <nlohmann/json.hpp>
#include <ranges>
#include <sstream>
#include <unordered_map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "input/csv.hpp"
#include "input/text_file.hpp"
#include "workload/serving.hpp"

namespace ridgesim {
namespace {

/// Each column, by its own name and by those that public traces use.
constexpr std::string_view arrival_names =
    "arrival_s arrival arrival_time arrived_at timestamp time time_s arrival_ms timestamp_ms";
constexpr std::string_view input_names =
    "input_len input_length input_tokens prompt_tokens prompt_len num_prefill_tokens contexttokens "
    "request_tokens prompttokencount";
constexpr std::string_view output_names =
    "output_len output_length output_tokens completion_tokens num_decode_tokens generatedtokens "
    "response_tokens completiontokencount";
constexpr std::size_t most_trace_problems = 30;

std::string column_of(const Table& table, std::string_view names, bool needed) {
  const std::vector<std::string> options = split(names, " ");
  const auto found =
      std::ranges::find_if(options, [&](const std::string& option) { return table.has(option); });
  if (found == options.end() && needed)
    throw InputError({table.file, 1}, options.front(),
                     "is missing; a trace needs the columns arrival_s, input_len and output_len");
  return found != options.end() ? *found : "";
}

/// A list becomes its items with spaces between them.
std::string cell_of(const nlohmann::json& value) {
  std::string cell;
  for (const nlohmann::json& item : value) {
    if (!cell.empty()) cell += ' ';
    if (item.is_number_unsigned()) {
      cell += std::to_string(item.get<std::uint64_t>());
    } else {
      cell += item.is_string() ? item.get<std::string>() : item.is_primitive() ? item.dump() : "?";
    }
  }
  return cell;
}

/// The first line's keys are the columns.
Table read_json_lines(const std::string& text, const std::string& file) {
  Table table{file};
  std::vector<std::string_view> lines;
  int number = 0;
  for (const auto piece : std::views::split(text, '\n')) {
    const std::string_view line = trim({piece.begin(), piece.end()});
    ++number;
    if (line.empty()) continue;
    lines.push_back(line);
    table.rows.push_back({number});
  }
  std::vector<std::string> keys;
  const auto object_at = [&](std::size_t index) {
    return nlohmann::json::parse(lines[index], nullptr, false);
  };
  const nlohmann::json first = object_at(0);
  for (const auto& [key, value] : first.items()) keys.push_back(key);
  std::ranges::transform(keys, std::back_inserter(table.columns), lower);

  std::vector<std::uint8_t> malformed(lines.size());
  tbb::parallel_for(std::size_t{0}, lines.size(), [&](std::size_t index) {
    const nlohmann::json object = object_at(index);
    malformed[index] = object.is_object() ? 0 : 1;
    std::vector<std::string>& cells = table.rows[index].cells;
    cells.reserve(keys.size());
    for (const std::string& key : keys) {
      const auto value = object.find(key);
      cells.push_back(value != object.end() ? cell_of(*value) : "");
    }
  });
  if (const auto bad = std::ranges::find(malformed, 1); bad != malformed.end())
    throw InputError({file, table.rows[static_cast<std::size_t>(bad - malformed.begin())].line}, "",
                     "is not a JSON object; write one request on each line");
  return table;
}

/// Microseconds since 1970, from a date that starts with its year.
std::int64_t microseconds_of_date(const std::string& written) {
  std::string text = written;
  std::ranges::replace(text, ',', '.');
  std::ranges::replace(text, '/', '-');
  if (const auto mark = text.find('T'); mark < text.find(':')) text[mark] = ' ';
  // The library is given only the minute, as it uses unset values where seconds or a zone are bad.
  static const boost::regex parts(
      R"((\d{1,4}-\d\d?-\d\d?\s*\d\d?:\d\d?):(\d\d?(?:\.\d*)?)\s*(?:Z|UTC|([+\s-])(\d\d?)(?::?(\d\d))?)?)");
  if (boost::smatch found; boost::regex_match(text, found, parts)) {
    const auto number = [&](int part) {
      return found[part].matched ? parse_number(found.str(part)) : 0;
    };
    std::istringstream stream(found.str(1));
    date::sys_seconds minute;
    const double zone_s = (found.str(3) == "-" ? -60 : 60) * (60 * number(4) + number(5));
    if (number(2) < 61 && stream >> date::parse("%F %R", minute))
      return minute.time_since_epoch().count() * 1'000'000 +
             std::llround((number(2) - zone_s) * 1e6);
  }
  throw InputError("", fmt::format("'{}' is not a date that can be read; put the year first, as in "
                                   "2024-05-10 18:15:46.5 or 2024-05-10T18:15:46+02:00",
                                   written));
}

/// Whether it is more than a number with a unit, as 10 May 2024 and 2024-05-10 are.
bool looks_like_date(const std::string& text) {
  static const boost::regex parts(R"(\d[:/]|\d-\d|\d\.\d+\.\d|[a-df-z]{3,}\W+\d)",
                                  boost::regex::icase);
  return (text.find_first_not_of("0123456789.") != std::string::npos ||
          std::ranges::count(text, '.') > 1) &&
         boost::regex_search(text, parts);
}

/// From a number of `unit`s, a time with its own unit, or a date.
double microseconds_of(const std::string& text, double unit) {
  if (looks_like_date(text)) return static_cast<double>(microseconds_of_date(text));
  const double seconds =
      text.ends_with('s') ? parse_quantity(text, "s") : parse_number(text) * unit;
  if (seconds < 0)
    throw InputError("", fmt::format("'{}' is negative; count from the first request", text));
  return std::round(seconds * 1e6);
}

/// Bare timestamps are in seconds in BurstGPT's traces, and in milliseconds in Mooncake's.
double unit_of(const Table& table, const std::string& column) {
  if (column != "timestamp") return column.ends_with("_ms") ? 1e-3 : 1;
  if (table.has("hash_ids")) return 1e-3;
  const Table::Row& first = table.rows.front();
  if (!table.has("request_tokens") && !table.cell(first, column).ends_with('s') &&
      !looks_like_date(table.cell(first, column)))
    throw InputError({table.file, first.line}, column,
                     "has no unit; name the column arrival_s or arrival_ms");
  return 1;
}

double tokens_in(const std::string& text) {
  const double tokens = parse_number(text);
  if (text.size() > 4 && text[text.size() - 4] == '.')
    throw InputError(
        "",
        fmt::format("'{}' may have a thousands separator or a decimal point; write it with neither",
                    text));
  if (tokens < 0 || tokens > 1e8 || tokens != std::round(tokens))
    throw InputError(
        "", fmt::format("'{}' is not a count of tokens; give a whole number from 1 to 1e8", text));
  return tokens;
}

struct TraceRow {
  std::array<double, 3> values;  ///< The arrival in microseconds, and the tokens in and out.
  const Table::Row* row;
};

std::vector<TraceRow> rows_of(const Table& table, const std::array<std::string, 3>& columns) {
  const double unit = unit_of(table, columns[0]);
  std::vector<TraceRow> rows;
  std::vector<Problem> problems;
  for (const Table::Row& row : table.rows) {
    if (problems.size() >= most_trace_problems) break;
    if (row.cells.size() > table.columns.size())
      problems.push_back({{table.file, row.line},
                          "",
                          "has more cells than the header; quote any value with a comma"});
    TraceRow& own = rows.emplace_back(TraceRow{{}, &row});
    for (std::size_t index = columns[0].empty() ? 1 : 0; index < columns.size(); ++index) {
      const std::string& cell = table.cell(row, columns[index]);
      try {
        own.values[index] = index == 0 ? microseconds_of(cell, unit) : tokens_in(cell);
      } catch (const InputError& error) {
        problems.push_back({{table.file, row.line}, columns[index], error.what()});
      }
    }
  }
  if (!problems.empty()) throw InputError(problems);
  return rows;
}

}  // namespace

RequestTrace read_request_trace(const std::string& value, const std::filesystem::path& folder) {
  const bool given_whole = value.find('\n') != std::string::npos;
  const std::string file = given_whole ? "job.trace" : (folder / value).string();
  const std::string text = given_whole ? value : read_text(file, largest_table);
  if (std::ranges::count(text, '\n') > most_requests + 100)
    throw InputError({file}, "", "has more than 2,000,000 requests; give a part of it");
  if (trim(text).starts_with('['))
    throw InputError({file}, "", "is one JSON list; write one request on each line, with no list");
  const Table table = trim(text).starts_with('{') ? read_json_lines(text, file)
                                                  : read_csv(text, file, split(input_names, " "));
  const std::array columns{column_of(table, arrival_names, false),
                           column_of(table, input_names, true),
                           column_of(table, output_names, true)};
  if (table.rows.empty())
    throw InputError({table.file}, "", "has no requests under its header; add some");
  std::vector<TraceRow> rows = rows_of(table, columns);
  RequestTrace trace{.failed = static_cast<Count>(std::erase_if(rows, [](const TraceRow& row) {
                       return row.values[1] * row.values[2] == 0;
                     }))};
  if (rows.empty())
    throw InputError({table.file}, "", "has only failed requests, with no tokens; add some others");

  const double first = std::ranges::min(rows, {}, &TraceRow::values).values[0];
  std::unordered_map<std::string, std::size_t> block_numbers;
  for (const auto& [values, row] : rows) {
    const auto out = std::back_inserter(trace.rows);
    const bool timed = !columns[0].empty();
    if (timed) fmt::format_to(out, "{:.15g} ", (values[0] - first) / 1e6);
    fmt::format_to(out, "{} {}", std::llround(values[1]), std::llround(values[2]));
    for (const std::string& id : split(timed ? table.cell(*row, "hash_ids") : "", "[], ")) {
      // A number of up to 14 digits stands for itself, and any other name gets one of 15.
      constexpr std::size_t most_digits = 14;
      constexpr std::size_t first_given = 100'000'000'000'000;
      const bool plain = id.size() <= most_digits &&
                         std::ranges::all_of(id, [](char c) { return c >= '0' && c <= '9'; });
      trace.rows += ' ';
      trace.rows +=
          plain ? id
                : std::to_string(block_numbers.try_emplace(id, first_given + block_numbers.size())
                                     .first->second);
    }
    trace.rows += ';';
  }
  return trace;
}

}  // namespace ridgesim
