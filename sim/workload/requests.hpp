#pragma once

#include <algorithm>
#include <vector>

#include "workload/job.hpp"

namespace ridgesim {

/// The requests that are put to a server.
struct Load {
  LoadKind kind = LoadKind::closed_loop;
  Count requests = 1;
  Count clients = 1;  ///< Of a closed loop.
  double rate = 0;    ///< Of Poisson arrivals.
};

/// A job's lengths and arrivals. Lengths come from its trace, in turn, or else are drawn.
class RequestSource {
 public:
  /// Throws InputError for a malformed trace.
  explicit RequestSource(const Job& job);

  [[nodiscard]] std::vector<Request> make(const Load& load) const;
  [[nodiscard]] const std::vector<Request>& trace() const { return job_->trace.value(); }
  [[nodiscard]] const Request& mean() const { return mean_; }
  /// No request has more tokens in all.
  [[nodiscard]] const Request& longest() const { return longest_; }
  [[nodiscard]] Count longest_prompt() const {
    return trace().empty() ? longest_.input : whole_->prompt_len(std::ranges::max(trace(), {}, &Request::input).input);
  }

 private:
  [[nodiscard]] Count spread(Count mean, double deviations) const;

  const ServingJob* job_;
  const Job* whole_;
  double sigma_;
  Request mean_;
  Request longest_;
};

}  // namespace ridgesim
