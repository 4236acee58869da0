#include <algorithm>

#include "execute/batch.hpp"
#include "study/outcome.hpp"

namespace ridgesim {

Outcome batch_job(Simulator& simulator, const Plan& plan, Observer observer) {
  const Job& job = simulator.job();
  const Program program = simulator.compile(plan);
  const BatchCost batch = simulate_batch(simulator, program, observer);
  Outcome outcome{batch.prefill, batch_footprint(simulator, program)};
  outcome.cost.add(batch.decode);
  const double sequences_per_s = real(simulator.batch()) / outcome.cost.time().value;
  if (simulator.workload().graph.given()) {
    outcome.tokens_per_s = sequences_per_s * simulator.sample_tokens();
    return outcome;
  }

  const bool generates = simulator.model().architecture != Architecture::encoder;
  outcome.tokens_per_s = sequences_per_s * real(generates ? job.output_len : job.input_len);
  outcome.prefill = batch.prefill;
  outcome.ttft = batch.prefill.time();
  if (job.output_len > 1) {
    outcome.decode = batch.decode;
    outcome.tpot = batch.decode.time() / real(job.output_len - 1);
  }
  if (const Bytes cache = outcome.memory[MemoryKind::kv_cache]; cache.positive()) {
    const double tokens =
        real(ceil_div(simulator.batch(), plan.dp)) * real(job.input_len + job.output_len);
    const Bytes spare = memory_capacity(simulator.machine().chip) - outcome.memory.sum();
    outcome.cache_tokens = std::floor(std::max(0.0, tokens * (1 + spare / cache)));
  }
  return outcome;
}

}  // namespace ridgesim
