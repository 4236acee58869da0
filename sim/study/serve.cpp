#include "study/serve.hpp"

#include <fmt/format.h>

#include "base/format.hpp"
#include "study/planner.hpp"

namespace ridgesim {

std::optional<Plan> prefill_plan_for(const Simulator& simulator, const RequestSource& source) {
  const PrefillPool& pool = simulator.job().serving.prefill;
  if (pool.chips == 0) return std::nullopt;
  Workload prompts{.model = simulator.model(), .job = simulator.job()};
  prompts.job.kind = JobKind::infer;
  prompts.job.input_len = source.mean().input;
  prompts.job.output_len = 1;
  prompts.job.batch =
      pool.chips * std::max<Count>(1, prompts.job.max_batch_tokens / prompts.job.input_len);
  Simulator own(simulator.machine(), prompts, Fidelity::fast);
  // A pipeline gives a lone prompt no speed, so it is used only if asked for.
  const OpenPlan open{.tp = pool.tp, .pp = pool.pp.value_or(1), .ep = pool.ep};
  try {
    return choose_plan(own, open, pool.chips);
  } catch (const InputError& error) {
    throw InputError("job.prefill.chips",
                     fmt::format("the prefill pool has no plan: {}", error.what()));
  }
}

ServingCost serve(Simulator& simulator, const RunOptions& options, Result& result) {
  const Job& job = simulator.job();
  const RequestSource source(job);
  Serving serving;
  serving.prefill_plan = prefill_plan_for(simulator, source);
  Deployment deployment(simulator, source, result.plan, serving.prefill_plan);
  const Fleet& fleet = deployment.fleet();
  const Load& load = deployment.load();
  const ServerLog log = run_server(simulator, fleet, source, load, options.trace);
  static_cast<Service&>(serving) = service_of(log, fleet, load, job.serving.target);

  std::vector<OpCost>* ops = options.operators ? &result.ops : nullptr;
  const ServingCost cost{phase_cost(log, fleet, Phase::prefill, ops),
                         phase_cost(log, fleet, Phase::decode, ops), log.time};
  result.memory = deployment.footprint(log);
  result.ttft = serving.ttft.mean;
  if (serving.tpot) result.tpot = serving.tpot->mean;
  const bool generates = simulator.model().architecture != Architecture::encoder;
  result.tokens_per_s =
      real(generates ? log.ledger.output_tokens : log.ledger.prompt_tokens) / log.time.value;
  result.job.input_len = source.mean().input;
  result.job.output_len = source.mean().output;
  result.cache_tokens = real(fleet.pool->cache.pages * fleet.pool->cache.page_tokens);
  if (fleet.pool->cache.shortage.positive()) result.cache_tokens.reset();

  const Seconds span = log.sequences.back().request.arrival;
  if (load.kind == LoadKind::poisson) serving.offered_rate = load.rate;
  if (load.kind == LoadKind::trace && span.positive())
    serving.offered_rate = real(load.requests - 1) / span.value;
  if (result.fits()) {
    if (serving.offered_rate) {
      serving.saturation = deployment.saturation();
      // A short trace may come fast and still leave no queue.
      serving.overloaded = *serving.offered_rate > serving.saturation->requests_per_s &&
                           (load.kind == LoadKind::poisson || serving.mean_waiting > 1);
    }
    if (job.serving.target.given()) serving.highest_load = deployment.highest_load(log);
    if (options.curve && serving.tpot) serving.curve = deployment.curve();
  }
  if (job.serving.prefix_len >= source.mean().input)
    result.warnings.emplace_back(
        "job.prefix_len is as long as the mean prompt, so a hit leaves almost nothing to prefill");
  if (job.serving.requests > load.requests)
    result.warnings.push_back(fmt::format(
        "the trace has only {}; job.load=offline or closed-loop would repeat its lengths",
        counted(load.requests, "request")));
  if (!result.fits() && fleet.prefill_pool != nullptr &&
      fleet.prefill_pool->cache.shortage.positive())
    result.warnings.emplace_back(
        "the prefill pool is too small; raise job.prefill.chips, or set job.prefill.pp");
  if (serving.overloaded) {
    result.warnings.push_back(
        fmt::format("overloaded: {} requests a second arrive and at most {} are served, so the "
                    "queue and the latencies grow for as long as the load lasts",
                    pretty_number(serving.offered_rate.value_or(0)),
                    pretty_number(serving.saturation->requests_per_s)));
  }
  result.serving = std::move(serving);
  return cost;
}

}  // namespace ridgesim
