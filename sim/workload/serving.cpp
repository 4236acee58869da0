#include "workload/serving.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace ridgesim {
namespace {

/// Its keys are those of a machine, and exist once the pool's chip has been named.
void declare_hardware(const Fields& f, std::optional<PoolHardware>& hardware) {
  if (!hardware) return;
  declare(f / "chip", hardware->chip);
  f.list("network", hardware->network, "Tiers among this pool's chips, from the chip outward");
}

void declare_pools(const Fields& f, ServingJob& s) {
  f.number("prefill.chips", s.prefill.chips, 0, 1e7,
           "Serving: chips set apart for prefill; the plan covers the rest. job.prefill.chip may "
           "name another chip for them")
      .or_auto();
  f.number("prefill.tp", s.prefill.tp, 1, 1e5, "Serving: tensor-parallel ranks of those chips");
  f.number("prefill.pp", s.prefill.pp, 1, 1e4, "Serving: pipeline stages of those chips");
  f.number("prefill.ep", s.prefill.ep, 1, 1e6, "Serving: expert-parallel ranks of those chips");
  f.number("prefill.expert_tp", s.prefill.expert_tp, 1, 1e5,
           "Serving: ranks of those chips that split each expert");
  declare_hardware(f / "prefill", s.prefill.hardware);
  f.number("experts.chips", s.experts.chips, 0, 1e6,
           "Serving: chips set apart for the decoders' routed experts. job.experts.chip may name "
           "another chip for them");
  f.number("experts.micro_batches", s.experts.micro_batches, 1, 16,
           "Serving: parts of a pass that go back and forth between attention and those chips");
  declare_hardware(f / "experts", s.experts.hardware);
}

void check_hardware(const std::optional<PoolHardware>& hardware, Count chips,
                    const std::string& group) {
  if (!hardware) return;
  if (chips == 0)
    throw InputError(group + "chips",
                     "is 0, so the pool's chip is not used; say how many there are");
  try {
    check(hardware->chip);
    check(hardware->network, std::max<Count>(1, chips));
  } catch (const InputError& error) {
    throw InputError(group + error.problems().front().key, error.problems().front().message);
  }
}

void check_pools(const ServingJob& s) {
  if (s.prefill.chips == 0 && (s.prefill.tp || s.prefill.pp || s.prefill.ep || s.prefill.expert_tp))
    throw InputError("job.prefill.chips",
                     "is 0, so there is no pool to plan; say how many chips prefill, or auto");
  check_hardware(s.prefill.hardware, s.prefill.chips, "job.prefill.");
  check_hardware(s.experts.hardware, s.experts.chips, "job.experts.");
  if (s.experts.chips > 0 && s.draft.tokens > 0)
    throw InputError("job.draft.tokens",
                     "is not modelled with the experts on chips of their own; leave out this or "
                     "job.experts.chips");
}

}  // namespace

void declare(const Fields& f, ServingJob& s) {
  f.choice(
      "load", s.load,
      "Serving: how requests come; auto is job.trace, or else job.rate, or else job.batch clients");
  f.number("rate", s.rate, 0, 1e8, "Serving: Poisson arrivals a second, in the whole system");
  f.number("requests", s.requests, 1, real(most_requests),
           "Serving: requests to simulate; auto is enough for the load to settle");
  f.value("trace", s.trace,
          "Serving: a CSV or JSON lines file of requests, or rows of arrival_s, input_len and "
          "output_len joined by ';'");
  f.number("trace_speed", s.trace_speed, 1e-6, 1e6,
           "Serving: how many times as fast as it was recorded the trace is replayed");
  f.number(
      "failed_requests", s.failed_requests, 0, 1e9,
      "Serving: rows of the trace that gave no tokens and were skipped; it is repeated as a note");
  f.choice("start", s.start,
           "Serving: a closed loop's clients start at once, or as in a server that has settled");
  f.number("stream_tokens", s.stream_tokens, 1, 1e8,
           "Serving: tokens sent to a client in each chunk after the first token");
  f.number("turns", s.turns, 1, 1000,
           "Serving: requests in a conversation, each of whose prompts has all that came before");
  f.number("conversations", s.conversations, 1, 1e6,
           "Serving: conversations that go on at once, and at least two for each client");
  f.number(
       "block_tokens", s.block_tokens, 1, 1e8,
       "Serving: tokens in a cached block; auto is 512 for a trace's hash_ids, and a sixteenth of "
       "a turn for conversations")
      .or_auto();
  f.value("cache_tier", s.cache_tier,
          "Serving: a memory tier that keeps the cached blocks for which memory has no room");
  f.choice("router", s.router, "Serving: how each request's replica is chosen");
  f.number(
      "length_ratio", s.length_ratio, 0, 1,
      "Serving: shortest length over the longest, where they are drawn evenly about their means");
  f.number("length_spread", s.length_spread, 0, 3,
           "Serving: standard deviation of the lengths over their means (log-normal)");
  f.number("seed", s.seed, 0, 1e15, "Serving: seed of every random draw");
  f.number("prefix_len", s.prefix_len, 0, 1e8,
           "Serving: tokens of a shared prefix that every replica keeps cached");
  f.number("prefix_hits", s.prefix_hits, 0, 1, "Serving: share of the prompts that start with it");
  f.quantity("target.ttft", s.target.ttft, 0, 1e7, "ms",
             "Serving: longest acceptable time to the first token; 0 for any");
  f.quantity("target.tpot", s.target.tpot, 0, 1e7, "ms",
             "Serving: longest acceptable time for each later token; 0 for any");
  f.number("target.percentile", s.target.percentile, 1, 100,
           "Serving: percentage of the requests that must meet each target");
  f.number("draft.tokens", s.draft.tokens, 0, 64,
           "Serving: tokens drafted for each pass of speculative decoding");
  f.number("draft.acceptance", s.draft.acceptance, 0, 1,
           "Serving: chance that a drafted token is right, if those before it were");
  f.number("draft.layers", s.draft.layers, 1, 1e4,
           "Serving: the draft's size, in layers like the model's last");
  f.number("max_sequences", s.max_sequences, 0, 65536,
           "Serving: most sequences that a replica runs at once; 0 for the stack's default");
  f.value(
      "two_batch_overlap", s.two_batch_overlap,
      "Serving: a pass runs as two halves, and each one's token exchanges hide behind the other");
  f.number("expert_spread", s.expert_spread, 0, 2,
           "Serving: standard deviation of the popularity of 128 experts or more, over its mean; "
           "that of fewer shrinks with the root of their number (default assumed)");
  f.number("redundant_experts", s.redundant_experts, 0, 4096,
           "Serving: further copies of each layer's most popular experts, which a balancer places");
  declare_pools(f, s);
}

void check(const ServingJob& s) {
  const LoadKind kind = s.load_kind();
  constexpr double slowest_rate = 1e-4;
  if (kind == LoadKind::poisson && s.rate < slowest_rate)
    throw InputError("job.rate",
                     "Poisson arrivals need a rate of 0.0001 a second or more; give one");
  if (kind != LoadKind::poisson && s.rate > 0)
    throw InputError(
        "job.rate",
        fmt::format("does not apply when the load is {}; leave it out, or set job.load=poisson",
                    name(kind)));
  if (kind == LoadKind::trace && s.trace.empty())
    throw InputError("job.trace",
                     "is missing; name a CSV file of arrival_s, input_len and output_len");
  if (kind == LoadKind::trace && !has_arrivals(s.trace))
    throw InputError(
        "job.trace",
        "has lengths but no arrivals; add a column arrival_s, or say how requests come "
        "with job.rate or job.load");
  if (s.length_spread > 0 && s.length_ratio < 1)
    throw InputError("job.length_ratio", "cannot go with job.length_spread; leave one of them out");
  if (s.turns > 1 && !s.trace.empty())
    throw InputError("job.turns",
                     "cannot go with job.trace, which has its own prompts; leave one out");
  check_pools(s);
  if (s.target.percentile < 10)
    throw InputError("job.target.percentile", "is a percentage; write 90 or 99");
}

}  // namespace ridgesim
