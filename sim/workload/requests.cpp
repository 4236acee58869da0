#include "workload/requests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/error.hpp"

namespace ridgesim {

RequestSource::RequestSource(const Job& job)
    : job_(&job), mean_{{}, job.prompt_len(), job.output_len} {
  const Count turns = job.serving.turns;
  const Count turn = job.input_len + job.output_len;
  constexpr Count blocks_in_a_turn = 16;
  if (turns > 1) block_tokens_ = ceil_div(turn, blocks_in_a_turn);
  if (job.serving.block_tokens != automatic_count) block_tokens_ = job.serving.block_tokens;
  if (job.serving.trace.empty()) {
    const Count input = draw(job.input_len, nullptr);
    const Count output = draw(job.output_len, nullptr);
    mean_.input += (turns - 1) * turn / 2;
    longest_ = {{}, job.prompt_len(input) + (turns - 1) * (input + output), output};
    longest_prompt_ = longest_.input;
    names_blocks_ = turns > 1;
    constexpr Count most_blocks = 1'000'000;
    if (names_blocks_ && longest_.input / block_tokens_ > most_blocks)
      throw InputError(
          "job.block_tokens",
          fmt::format("cuts a conversation into more than {} blocks; raise it", most_blocks));
    return;
  }
  const Count rows = std::ssize(trace());
  const Count replayed = job.serving.load_kind() == LoadKind::trace
                             ? std::min(rows, job.serving.requests.value_or(rows))
                             : rows;
  Request sum{{}, 0, 0};
  for (const Request& request : trace() | std::views::take(replayed)) {
    sum.input += job.prompt_len(request.input);
    sum.output += request.output;
  }
  mean_ = {{}, ceil_div(sum.input, replayed), ceil_div(sum.output, replayed)};
  for (const Request& request : trace()) {
    const Count input = job.prompt_len(request.input);
    longest_prompt_ = std::max(longest_prompt_, input);
    names_blocks_ |= !request.blocks.empty();
    if (input + request.output > longest_.input + longest_.output)
      longest_ = {{}, input, request.output};
  }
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
      if (const auto count = static_cast<std::int32_t>(row.blocks.size()); index < traced.size())
        request.blocks = {.listed = row.blocks.data(), .count = count, .with_answer = count};
      if (load.kind == LoadKind::trace) request.arrival = row.arrival / load.speed;
    }
    if (load.kind == LoadKind::poisson) clock += Seconds{gaps.exponential() / load.rate};
    request.has_prefix = job.prefix_len > 0 && hits.uniform() < job.prefix_hits;
  }
  if (job.turns > 1) join_into_conversations(requests, conversations(load));
  for (Count client = 0; load.staggered && client < std::min(load.clients, load.requests);
       ++client) {
    Demanded& request = requests[static_cast<std::size_t>(client)];
    if (request.output == 1) continue;
    const Count answered = (request.output - 1) * client / load.clients;
    request.input += answered;
    request.output -= answered;
    request.under_way = true;
  }
  return requests;
}

double RequestSource::mean_new_tokens() const {
  const ServingJob& job = job_->serving;
  const double turns = real(job.turns);
  const double own = real(job.turns > 1 ? job_->prompt_len() : mean_.input);
  const double shared = std::min(own - 1, real(job.prefix_len)) * job.prefix_hits;
  return own - shared / turns;
}

Count RequestSource::conversations(const Load& load) const {
  return std::max(job_->serving.conversations,
                  load.kind == LoadKind::closed_loop ? 2 * load.clients : 1);
}

Count RequestSource::settling_requests(const Load& load) const {
  constexpr Count generations = 4;
  const Count turns = job_->serving.turns;
  return turns > 1 ? generations * turns * conversations(load) : 0;
}

// Each request goes to one of the half of the conversations that have waited longest, at random.
// The first ones are cut short by different amounts, so that the later ones do not grow in step.
void RequestSource::join_into_conversations(std::vector<Demanded>& requests, Count at_once) const {
  struct Conversation {
    Count first_block = 0;
    Count tokens = 0;
    Count turns_left = 0;
    bool has_prefix = false;
  };
  const Count turns = job_->serving.turns;
  const Count blocks_apart = (longest_.input + longest_.output) / block_tokens_ + 1;
  std::vector<Conversation> open(static_cast<std::size_t>(at_once));
  Random order(job_->serving.seed, 4);
  Count begun = 0;
  for (std::size_t index = 0; index < requests.size(); ++index) {
    Demanded& request = requests[index];
    Conversation& own = open[index % open.size()];
    std::swap(own, open[(index + order.below((open.size() + 1) / 2)) % open.size()]);
    if (own.turns_left == 0) {
      own = {begun * blocks_apart, job_->media_tokens, begun < at_once ? 1 + begun % turns : turns,
             request.has_prefix};
      ++begun;
    }
    --own.turns_left;
    request.input += own.tokens - job_->media_tokens;
    own.tokens = request.input + request.output;
    request.has_prefix = own.has_prefix;
    request.blocks = {.first = own.first_block,
                      .count = static_cast<std::int32_t>(request.input / block_tokens_),
                      .with_answer = static_cast<std::int32_t>(own.tokens / block_tokens_)};
  }
}

}  // namespace ridgesim
