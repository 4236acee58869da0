// A trace as the text that a description keeps.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"
#include "workload/serving.hpp"

namespace ridgesim {
namespace {

/// Empty if any of them is no number.
void read_numbers(std::string_view row, std::vector<double>& numbers) {
  numbers.clear();
  for (row = trim(row); !row.empty();) {
    const auto [end, error] = std::from_chars(row.begin(), row.end(), numbers.emplace_back());
    if (error != std::errc{}) return numbers.clear();
    row = trim({end, row.end()});
  }
}

}  // namespace

bool has_arrivals(std::string_view trace) {
  std::vector<double> numbers;
  read_numbers(trace.substr(0, trace.find(';')), numbers);
  return numbers.size() != 2;
}

std::vector<Request> parse_trace(const std::string& text) {
  std::vector<Request> requests;
  const bool timed = has_arrivals(text);
  std::vector<double> cells;
  for (const std::string& row : split(text, ";")) {
    read_numbers(row, cells);
    if (!timed) cells.insert(cells.begin(), 0);
    const auto holds = [&](std::size_t index, double least, double most) {
      return cells[index] >= least && cells[index] <= most;
    };
    bool valid = cells.size() >= 3 && holds(0, 0, 1e9) && holds(1, 1, 1e8) && holds(2, 1, 1e8);
    for (std::size_t index = 3; index < cells.size(); ++index)
      valid &= timed && holds(index, 0, 1e15);
    if (!valid)
      throw InputError("job.trace",
                       fmt::format("'{}' is not a request; write its arrival in seconds and its "
                                   "tokens in and out, as in '0.5 1024 256;'",
                                   row.substr(0, 80)));
    requests.push_back({Seconds{cells[0]}, std::llround(cells[1]), std::llround(cells[2]), false,
                        std::vector<Count>(cells.begin() + 3, cells.end())});
  }
  if (requests.empty() || std::ssize(requests) > most_requests)
    throw InputError("job.trace", fmt::format("has {} requests; give from 1 to {}", requests.size(),
                                              most_requests));
  if (!std::ranges::is_sorted(requests, {}, &Request::arrival))
    std::ranges::stable_sort(requests, {}, &Request::arrival);
  const Seconds first = requests.front().arrival;
  for (Request& request : requests) request.arrival -= first;
  return requests;
}

}  // namespace ridgesim
