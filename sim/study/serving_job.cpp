#include <fmt/format.h>

#include "base/format.hpp"
#include "planning/deployment.hpp"
#include "study/outcome.hpp"

namespace ridgesim {
namespace {

Outcome outcome_of(const ServerLog& log, const Fleet& fleet, OperatorTable* ops) {
  const Cost prefill = phase_cost(log, fleet, Phase::prefill, ops);
  const Cost decode = phase_cost(log, fleet, Phase::decode, ops);
  Outcome outcome{.cost = prefill, .prefill = prefill};
  if (decode.time().positive()) outcome.decode = decode;
  outcome.cost.add(decode);
  outcome.cost.charge(Cause::idle, Bound::latency,
                      std::max(Seconds{}, log.time - outcome.cost.time()));
  const PagedCache& cache = fleet.pool->cache;
  if (!cache.shortage.positive()) outcome.cache_tokens = real(cache.pages * cache.page_tokens);
  return outcome;
}

std::vector<std::string> load_warnings(const ServingJob& job, const RequestSource& source,
                                       const Serving& serving) {
  std::vector<std::string> warnings;
  if (job.prefix_len >= source.mean().input)
    warnings.emplace_back(
        "job.prefix_len is as long as the mean prompt, so a hit leaves almost nothing to prefill");
  if (job.requests > serving.load.requests)
    warnings.push_back(fmt::format(
        "the trace has only {}; job.load=offline or closed-loop would repeat its lengths",
        counted(serving.load.requests, "request")));
  if (job.failed_requests > 0 && !job.trace.empty())
    warnings.push_back(fmt::format("the trace has {} with no tokens in or out, which {} skipped",
                                   counted(job.failed_requests, "failed request"),
                                   job.failed_requests == 1 ? "was" : "were"));
  constexpr double settled_share = 0.75;
  if (job.requests && serving.load.kind == LoadKind::poisson && !serving.overloaded &&
      serving.requests_per_s < settled_share * serving.load.rate)
    warnings.push_back(fmt::format(
        "the run is too short for its load to build up, so it serves only {} requests a second, "
        "and its latencies are too low; raise job.requests, or leave it out",
        pretty_number(serving.requests_per_s)));
  if (serving.overloaded) {
    warnings.push_back(
        fmt::format("overloaded: {} requests a second arrive and at most {} are served, so the "
                    "queue and the latencies grow for as long as the load lasts",
                    pretty_number(serving.offered_rate.value_or(0)),
                    pretty_number(serving.saturation->requests_per_s)));
  }
  return warnings;
}

}  // namespace

Outcome serving_job(Simulator& simulator, const Plan& plan, Observer observer,
                    const RunOptions& options) {
  const Job& job = simulator.job();
  const RequestSource source(job);
  Serving serving;
  serving.prefill_plan = prefill_plan_for(simulator, source);
  Deployment deployment(simulator, source, plan, serving.prefill_plan);
  const Fleet& fleet = deployment.fleet();
  const Load& load = deployment.load();
  require_room(simulator, fleet.pool->cache.allotment);
  if (fleet.prefill_pool != nullptr)
    require_room(*fleet.prefill_pool->simulator, fleet.prefill_pool->cache.allotment);
  if (job.serving.target.given() && deployment.fullest_chip().fullness() <= 1)
    serving.highest_load = deployment.highest_load();
  // A job that has a target and names no load is run at the highest one.
  const Job& given = simulator.workload().job;
  const bool at_highest = serving.highest_load && load.kind == LoadKind::closed_loop &&
                          !given.batch && !given.serving.requests;
  if (at_highest) deployment.settle_at(serving.highest_load->clients);
  const ServerLog log = run_server(simulator, fleet, source, load, observer.trace);
  static_cast<Service&>(serving) = service_of(log, fleet, load, job.serving.target);

  Outcome outcome = outcome_of(log, fleet, observer.ops);
  if (options.requests != nullptr) *options.requests = records_of(log, fleet, load);
  const ChipMemory fullest = deployment.fullest_chip(log);
  outcome.memory = fullest.used;
  outcome.capacity = fullest.capacity;
  const PagedCache& cache = fleet.pool->cache;
  outcome.allotment = cache.allotment;
  for (Allotment::Part& part : outcome.allotment.parts) {
    if (part.kind == Placed::kv_cache)
      part.size = cache.page * real(log.use.peak_pages) * part.share;
  }
  outcome.ttft = serving.ttft.mean;
  if (serving.tpot) outcome.tpot = serving.tpot->mean;
  const bool generates = simulator.model().generates();
  outcome.tokens_per_s =
      real(generates ? log.ledger.output_tokens : log.ledger.prompt_tokens) / log.time.value;
  const Machine& machine = simulator.machine();
  const Cost steady = steady_cost(log, fleet);
  serving.steady_tokens_per_s = generates ? log.steady_tokens_per_s : outcome.tokens_per_s;
  serving.steady_chip_power =
      chip_energy(energy_of_pools(simulator, steady)) / steady.time() / real(machine.chips);
  if (load.staggered) {
    const OperatingPoint& point =
        serving.settled.emplace(at_highest ? *serving.highest_load : deployment.settled(log));
    static_cast<Latencies&>(serving) = serving.steady;
    outcome.tokens_per_s = serving.steady_tokens_per_s = point.tokens_per_s;
    serving.requests_per_s = point.requests_per_s;
    outcome.ttft = point.ttft;
    if (serving.tpot) outcome.tpot = point.tpot;
  }
  outcome.mean_request = source.mean();
  if (observer.trace != nullptr)
    observer.trace->frame({"load", "load", "all requests", {}, log.time});

  const Seconds span = log.sequences.back().request.arrival;
  if (load.kind == LoadKind::poisson) serving.offered_rate = load.rate;
  if (load.kind == LoadKind::trace && span.positive())
    serving.offered_rate = real(load.requests - 1) / span.value;
  const bool fits = fullest.fullness() <= 1;
  if (fits) {
    if (serving.offered_rate) {
      serving.saturation = deployment.saturation();
      // A run that falls behind has shown its own capacity, whatever a shorter trial gave.
      if (load.kind == LoadKind::poisson && serving.saturation->requests_per_s >= load.rate &&
          queue_grows(log)) {
        serving.saturation->tokens_per_s *=
            serving.requests_per_s / serving.saturation->requests_per_s;
        serving.saturation->requests_per_s = serving.requests_per_s;
      }
      // A short trace may come fast and still leave no queue.
      serving.overloaded = *serving.offered_rate > serving.saturation->requests_per_s &&
                           (load.kind == LoadKind::poisson || serving.mean_waiting > 1);
    }
    if (options.curve && serving.tpot) serving.curve = deployment.curve();
  }

  outcome.warnings = load_warnings(job.serving, source, serving);
  if (!fits && fullest.role == PoolRole::prefill)
    outcome.warnings.emplace_back(
        "the prefill pool is too small; raise job.prefill.chips, or set job.prefill.pp");
  if (!fits && fullest.role == PoolRole::experts)
    outcome.warnings.emplace_back("the experts' pool is too small; raise job.experts.chips");
  outcome.serving = std::move(serving);
  return outcome;
}

}  // namespace ridgesim
