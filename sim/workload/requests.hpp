#pragma once

#include <algorithm>
#include <vector>

#include "base/random.hpp"
#include "workload/job.hpp"

namespace ridgesim {

/// The requests that are put to a server.
struct Load {
  LoadKind kind = LoadKind::closed_loop;
  Count requests = 1;
  Count clients = 1;  ///< Of a closed loop.
  double rate = 0;    ///< Of Poisson arrivals.
  double speed = 1;   ///< Of a trace's replay.
  /// A closed loop's clients start at different points of their answers, as they are once a server
  /// has run for long. Otherwise they start together, as in a benchmark.
  bool staggered = false;
};

/// The names of a prompt's blocks: those that a trace lists, or else a run of numbers.
struct Blocks {
  const Count* listed = nullptr;
  Count first = 0;
  std::int32_t count = 0;
  std::int32_t with_answer = 0;  ///< The next turn's prompt also starts with the answer's blocks.

  [[nodiscard]] Count operator[](Count index) const {
    return listed != nullptr ? listed[index] : first + index;
  }
};

/// What one request asks of the server.
struct Demanded {
  Seconds arrival;  ///< In a closed loop it is set as the run goes.
  Count input = 1;
  Count output = 1;
  bool has_prefix = false;
  Blocks blocks = {};
  /// It is being answered when the run starts. What it has been answered counts as its prompt.
  bool under_way = false;
};

/// A job's lengths and arrivals. Lengths come from its trace, in turn, or else are drawn.
class RequestSource {
 public:
  /// The job must outlive it. Throws InputError for a malformed trace.
  explicit RequestSource(const Job& job);

  [[nodiscard]] std::vector<Demanded> make(const Load& load) const;
  [[nodiscard]] const std::vector<Request>& trace() const { return job_->serving.trace.value(); }
  [[nodiscard]] const Request& mean() const { return mean_; }
  /// No request has more tokens in all.
  [[nodiscard]] const Request& longest() const { return longest_; }
  [[nodiscard]] Count longest_prompt() const { return longest_prompt_; }
  [[nodiscard]] bool names_blocks() const { return names_blocks_; }
  [[nodiscard]] Count block_tokens() const { return block_tokens_; }
  /// The mean tokens of a prompt that neither the shared prefix nor an earlier turn has.
  [[nodiscard]] double mean_new_tokens() const;
  /// The fewest requests of this load in which its conversations reach their usual lengths.
  [[nodiscard]] Count settling_requests(const Load& load) const;

 private:
  /// A length about its mean. Without `random`, the longest that can be drawn.
  [[nodiscard]] Count draw(Count mean, Random* random) const;
  [[nodiscard]] Count conversations(const Load& load) const;
  void join_into_conversations(std::vector<Demanded>& requests, Count at_once) const;

  const Job* job_;
  Request mean_;
  Request longest_;
  Count longest_prompt_ = 0;
  bool names_blocks_ = false;
  Count block_tokens_ = 512;
};

}  // namespace ridgesim
