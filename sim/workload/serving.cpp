#include "workload/serving.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace ridgesim {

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
  f.number("block_tokens", s.block_tokens, 1, 1e8,
           "Serving: tokens in each block of a prompt that a trace's hash_ids name");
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
  f.number("prefill.chips", s.prefill.chips, 0, 1e7,
           "Serving: chips set apart for prefill; the plan covers the rest");
  f.number("prefill.tp", s.prefill.tp, 1, 1e5, "Serving: tensor-parallel ranks of those chips");
  f.number("prefill.pp", s.prefill.pp, 1, 1e4, "Serving: pipeline stages of those chips");
  f.number("prefill.ep", s.prefill.ep, 1, 1e6, "Serving: expert-parallel ranks of those chips");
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
  if (s.prefill.chips == 0 && (s.prefill.tp || s.prefill.pp || s.prefill.ep))
    throw InputError("job.prefill.chips",
                     "is 0, so there is no pool to plan; say how many chips prefill");
  if (s.target.percentile < 10)
    throw InputError("job.target.percentile", "is a percentage; write 90 or 99");
}

}  // namespace ridgesim
