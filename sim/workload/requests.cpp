#include "workload/requests.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace ridgesim {

namespace {

/// Lengths are cut off this many standard deviations out, so that the longest is known.
constexpr double widest_draw = 3;

}  // namespace

std::vector<Request> parse_trace(const std::string& text) {
  std::vector<Request> requests;
  for (const std::string& row : split(text, ";")) {
    const std::vector<std::string> cells = split(row, " ");
    const auto cell = [&](std::size_t index, double least, double most) {
      const double value = cells.size() == 3 ? parse_number(cells[index]) : -1;
      if (value < least || value > most) throw InputError("", "");
      return value;
    };
    try {
      requests.push_back(
          {Seconds{cell(0, 0, 1e9)}, std::llround(cell(1, 1, 1e8)), std::llround(cell(2, 1, 1e8))});
    } catch (const InputError&) {
      throw InputError("job.trace",
                       fmt::format("'{}' is not a request; write its arrival in seconds and its "
                                   "tokens in and out, as in '0.5 1024 256;'",
                                   row));
    }
  }
  if (requests.empty() || std::ssize(requests) > most_requests)
    throw InputError("job.trace", fmt::format("has {} requests; give from 1 to {}", requests.size(),
                                              most_requests));
  std::stable_sort(requests.begin(), requests.end(),
                   [](const Request& a, const Request& b) { return a.arrival < b.arrival; });
  const Seconds first = requests.front().arrival;
  for (Request& request : requests) request.arrival -= first;
  return requests;
}

RequestSource::RequestSource(const Job& job)
    : job_(&job.serving),
      whole_(&job),
      sigma_(std::sqrt(std::log1p(job_->length_spread * job_->length_spread))),
      mean_{{}, job.prompt_len(), job.output_len} {
  if (job_->trace.empty()) {
    longest_ = {{}, job.prompt_len(spread(job.input_len, widest_draw)), spread(job.output_len, widest_draw)};
    return;
  }
  mean_ = {{}, 0, 0};
  for (const Request& request : trace()) {
    mean_.input += request.input;
    mean_.output += request.output;
    if (request.input + request.output > longest_.input + longest_.output) longest_ = request;
  }
  longest_.input = job.prompt_len(longest_.input);
  mean_.input = job.prompt_len(ceil_div(mean_.input, std::ssize(trace())));
  mean_.output = ceil_div(mean_.output, std::ssize(trace()));
}

Count RequestSource::spread(Count mean, double deviations) const {
  if (mean == 1) return 1;
  const double factor =
      std::exp(sigma_ * std::clamp(deviations, -widest_draw, widest_draw) - sigma_ * sigma_ / 2);
  return std::max<Count>(1, std::llround(real(mean) * factor));
}

// Each kind of draw has its own stream, so that a change of rate leaves the lengths as they were.
std::vector<Request> RequestSource::make(const Load& load) const {
  Random lengths(job_->seed, 0);
  Random gaps(job_->seed, 1);
  Random hits(job_->seed, 2);
  std::vector<Request> requests(static_cast<std::size_t>(load.requests), mean_);
  const std::vector<Request>& traced = trace();
  Seconds clock;
  for (std::size_t index = 0; index < requests.size(); ++index) {
    Request& request = requests[index];
    if (!traced.empty()) {
      request = traced[index % traced.size()];
      request.input = whole_->prompt_len(request.input);
    } else if (sigma_ > 0) {
      request.input = whole_->prompt_len(spread(whole_->input_len, lengths.normal()));
      request.output = spread(mean_.output, lengths.normal());
    }
    if (load.kind != LoadKind::trace) request.arrival = clock;
    if (load.kind == LoadKind::poisson) clock += Seconds{gaps.exponential() / load.rate};
    request.has_prefix = job_->prefix_len > 0 && hits.uniform() < job_->prefix_hits;
  }
  return requests;
}

}  // namespace ridgesim
