#include "workload/requests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"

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

RequestSource::RequestSource(const Job& job)
    : job_(&job), mean_{{}, job.prompt_len(), job.output_len} {
  if (job.serving.trace.empty()) {
    longest_ = {{}, job.prompt_len(draw(job.input_len, nullptr)), draw(job.output_len, nullptr)};
    longest_prompt_ = longest_.input;
    return;
  }
  mean_ = {{}, 0, 0};
  for (const Request& request : trace()) {
    const Count input = job.prompt_len(request.input);
    mean_.input += input;
    mean_.output += request.output;
    longest_prompt_ = std::max(longest_prompt_, input);
    names_blocks_ |= !request.blocks.empty();
    if (input + request.output > longest_.input + longest_.output)
      longest_ = {{}, input, request.output};
  }
  mean_.input = ceil_div(mean_.input, std::ssize(trace()));
  mean_.output = ceil_div(mean_.output, std::ssize(trace()));
}

Count RequestSource::draw(Count mean, Random* random) const {
  const ServingJob& job = job_->serving;
  double factor = 1;
  if (job.length_spread > 0) {
    // Lengths are cut off this many standard deviations out, so that the longest is known.
    constexpr double widest = 3;
    const double sigma = std::sqrt(std::log1p(job.length_spread * job.length_spread));
    const double deviations = random != nullptr ? random->normal() : widest;
    factor = std::exp(sigma * std::clamp(deviations, -widest, widest) - sigma * sigma / 2);
  } else if (job.length_ratio < 1) {
    const double place = random != nullptr ? random->uniform() : 1;
    factor = std::lerp(job.length_ratio, 1.0, place) * 2 / (1 + job.length_ratio);
  }
  return mean == 1 ? 1 : std::max<Count>(1, std::llround(real(mean) * factor));
}

// Each kind of draw has its own stream, so that a change of rate leaves the lengths as they were.
std::vector<Demanded> RequestSource::make(const Load& load) const {
  const ServingJob& job = job_->serving;
  Random lengths(job.seed, 0);
  Random gaps(job.seed, 1);
  Random hits(job.seed, 2);
  std::vector<Demanded> requests(static_cast<std::size_t>(load.requests));
  const std::vector<Request>& traced = trace();
  Seconds clock;
  for (std::size_t index = 0; index < requests.size(); ++index) {
    Demanded& request = requests[index];
    request.arrival = clock;
    if (traced.empty()) {
      request.input = job_->prompt_len(draw(job_->input_len, &lengths));
      request.output = draw(job_->output_len, &lengths);
    } else {
      const Request& row = traced[index % traced.size()];
      request.input = job_->prompt_len(row.input);
      request.output = row.output;
      // A trace that is repeated for its lengths does not repeat its prompts.
      if (!row.blocks.empty() && index < traced.size()) request.blocks = &row.blocks;
      if (load.kind == LoadKind::trace) request.arrival = row.arrival / load.speed;
    }
    if (load.kind == LoadKind::poisson) clock += Seconds{gaps.exponential() / load.rate};
    if (const auto client = static_cast<Count>(index); load.staggered && client < load.clients)
      request.output = ceil_div(request.output * (client + 1), load.clients);
    request.has_prefix = job.prefix_len > 0 && hits.uniform() < job.prefix_hits;
  }
  return requests;
}

}  // namespace ridgesim
