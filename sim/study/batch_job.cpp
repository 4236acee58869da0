#include <algorithm>

#include "execute/batch.hpp"
#include "study/outcome.hpp"

namespace ridgesim {

Outcome batch_job(Simulator& simulator, const Plan& plan, Observer observer) {
  const Job& job = simulator.job();
  const Program program = simulator.compile(plan);
  const auto [footprint, allotment] = batch_memory(simulator, program);
  require_room(simulator, allotment);
  const BatchCost batch = simulate_batch(simulator, program, allotment, observer);
  Outcome outcome{batch.prefill, footprint, allotment};
  outcome.cost.add(batch.decode);
  const double sequences_per_s = real(simulator.batch()) / outcome.cost.time().value;
  if (simulator.workload().graph.given()) {
    outcome.tokens_per_s = sequences_per_s * simulator.sample_tokens();
    return outcome;
  }

  const bool generates = simulator.model().generates();
  outcome.tokens_per_s = sequences_per_s * real(generates ? job.output_len : job.prompt_len());
  outcome.prefill = batch.prefill;
  outcome.ttft = batch.prefill.time();
  if (job.output_len > 1) {
    outcome.decode = batch.decode;
    outcome.tpot = batch.decode.time() / real(job.output_len - 1);
  }
  // More cache would go to the store that was chosen, or else to the main one.
  const Stores& stores = simulator.stores();
  const std::size_t home = stores.chosen[Placed::kv_cache].value_or(stores.main);
  Bytes cache = footprint[MemoryKind::kv_cache];
  Bytes spare = stores.all[home].room - (home == stores.main ? footprint.sum() : Bytes{});
  for (const Allotment::Part& part : allotment.parts) {
    if (part.kind == Placed::kv_cache) cache = part.size / part.share;
    if (part.store == home) spare -= part.size;
  }
  if (cache.positive()) {
    const double tokens =
        real(ceil_div(simulator.batch(), plan.dp)) * real(job.prompt_len() + job.output_len);
    outcome.cache_tokens = std::floor(std::max(0.0, tokens * (1 + spare / cache)));
  }
  return outcome;
}

}  // namespace ridgesim
