#include "planning/deployment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/pools.hpp"
#include "base/cancel.hpp"
#include "planning/planner.hpp"

namespace ridgesim {

namespace {

/// Requests for each client: in a run that is reported, in a trial, and in a trial of many clients.
constexpr Count run_waves = 10;
constexpr Count trial_waves = 6;
constexpr Count crowded_waves = 4;

}  // namespace

std::optional<Plan> prefill_plan_for(Simulator& simulator, const RequestSource& source) {
  const PrefillPool& pool = simulator.job().serving.prefill;
  if (pool.chips == 0) return std::nullopt;
  const Simulator& side = simulator.of_pool(PoolRole::prefill);
  try {
    // A pipeline gives a lone prompt no speed, so it is used only if asked for.
    const OpenPlan open{.tp = pool.tp,
                        .cp = pool.tp ? std::optional<Count>(1) : std::nullopt,
                        .pp = pool.pp.value_or(1),
                        .ep = pool.ep,
                        .expert_tp = pool.expert_tp};
    const PlanSpace space = candidate_plans(side, open, pool.chips, PoolRole::prefill);
    if (space.plans.size() == 1) return space.plans.front();
    // The plans are ranked by a static batch of prompts that fills each chip's pass.
    Workload prompts{.model = side.model(), .job = side.job(), .places = side.workload().places};
    prompts.job.kind = JobKind::infer;
    prompts.job.input_len = std::max<Count>(1, source.mean().input - prompts.job.media_tokens);
    prompts.job.output_len = 1;
    prompts.job.batch =
        pool.chips * std::max<Count>(1, prompts.job.max_batch_tokens / prompts.job.prompt_len());
    PlanSpace batched = space;
    for (Plan& plan : batched.plans)
      plan.micro_batch = ceil_div(*prompts.job.batch, plan.dp * plan.pp);
    Simulator own(side.machine(), prompts, Fidelity::fast);
    Plan best = best_plan(own, batched);
    best.micro_batch = 1;
    return best;
  } catch (const InputError& error) {
    throw InputError("job.prefill.chips",
                     fmt::format("the prefill pool has no plan: {}", error.what()));
  }
}

Deployment::Deployment(Simulator& simulator, const RequestSource& source, const Plan& plan,
                       const std::optional<Plan>& prefill_plan)
    : simulator_(&simulator),
      source_(&source),
      pool_(simulator, PoolRole::decode, plan, source),
      prefill_pool_(
          prefill_plan ? std::make_unique<Pool>(simulator, PoolRole::prefill, *prefill_plan, source)
                       : nullptr),
      fleet_{&pool_, pool_.engines, prefill_pool_.get(), prefill_pool_ ? prefill_pool_->engines : 0,
             simulator.machine().chips} {
  const ServingJob& job = simulator.job().serving;
  const Count rows = std::ssize(source.trace());
  constexpr Count usual_queue = 3000;
  if (job.load_kind() == LoadKind::closed_loop && simulator.batch() > most_requests / 2)
    throw InputError("job.batch", "is more than a million clients; simulate a part of the system");
  switch (job.load_kind()) {
    case LoadKind::closed_loop:
      load_ = closed_loop(simulator.batch(), job.start == Start::staggered);
      break;
    case LoadKind::poisson: load_ = arrivals(job.rate, false); break;
    case LoadKind::offline:
      load_ = {LoadKind::offline,
               rows > 0 ? rows : std::min(most_in_a_run, usual_queue * pool_.engines)};
      break;
    case LoadKind::trace:
      load_ = {.kind = LoadKind::trace, .requests = rows, .speed = job.trace_speed};
      break;
  }
  load_.requests = job.requests.value_or(lengthened(load_).requests);
  if (load_.staggered && load_.requests < 3 * load_.clients)
    throw InputError("job.requests",
                     "must be three for each client or more, for a staggered loop to settle; raise "
                     "it, or lower job.batch");
  if (load_.kind == LoadKind::trace) load_.requests = std::min(load_.requests, rows);
}

Load Deployment::lengthened(Load load) const {
  load.requests =
      std::max(load.requests, std::min(most_in_a_run, source_->settling_requests(load)));
  return load;
}

void Deployment::settle_at(Count clients) {
  load_ = lengthened(closed_loop(clients, false));
  load_.staggered = true;
}

ChipMemory Deployment::fullest_chip(const ServerLog& log) const {
  const auto of = [](const Pool& pool, const PoolUse& use, PoolRole role) {
    return ChipMemory{pool.cache.footprint(real(use.peak_pages)), pool.capacity(), role};
  };
  std::vector<ChipMemory> pools{of(pool_, log.use, PoolRole::decode)};
  if (prefill_pool_) pools.push_back(of(*prefill_pool_, log.prefill_use, PoolRole::prefill));
  if (const auto& experts = pool_.experts)
    pools.push_back({experts->footprint(), experts->capacity(), PoolRole::experts});
  return std::ranges::max(pools, {}, &ChipMemory::fullness);
}

// A trial sizes the server for real use, so its clients do not march in step.
Load Deployment::closed_loop(Count clients, bool trial) const {
  constexpr Count enough_lengths = 200;
  constexpr Count crowd = 256;
  const Count waves = !trial ? run_waves : (clients < crowd ? trial_waves : crowded_waves);
  const Count requests =
      std::max(clients * waves, simulator_->job().serving.lengths_vary() ? enough_lengths : 1);
  return {.kind = LoadKind::closed_loop,
          .requests = std::min(
              requests, std::max(most_in_a_run, std::min(most_requests, crowded_waves * clients))),
          .clients = clients,
          .staggered = trial};
}

/// Long enough that filling and draining the server are a small part of it.
Load Deployment::arrivals(double rate, bool trial) {
  if (!alone_) alone_ = attempt(part(1), {LoadKind::closed_loop, 8, 1}).service.mean_stay;
  const double stays = trial ? 40 : 80;
  const Count most = trial ? most_in_a_trial : most_in_a_run;
  constexpr double fewest = 1000;
  return {LoadKind::poisson,
          std::llround(std::clamp(rate * stays * alone_->value, fewest, real(most))), 1, rate};
}

Fleet Deployment::part(Count wanted_engines) const {
  Fleet part = fleet_;
  // What a prompt finds cached depends on how many replicas it might have gone to.
  if (source_->names_blocks()) return part;
  const Count copies = std::gcd(fleet_.engines, fleet_.prefill_engines);
  const Count kept = std::clamp<Count>(wanted_engines * copies / fleet_.engines, 1, copies);
  part.engines = fleet_.engines / copies * kept;
  part.prefill_engines = fleet_.prefill_engines / copies * kept;
  return part;
}

Deployment::Trial Deployment::attempt(const Fleet& part, Load load) {
  stop_if_cancelled();
  load = lengthened(load);
  return trial_of(run_server(*simulator_, part, *source_, load), part, load);
}

Deployment::Trial Deployment::trial_of(const ServerLog& log, const Fleet& part, const Load& load) {
  const Service service = service_of(log, part, load, simulator_->job().serving.target);
  const double output = load.staggered ? real(source_->mean().output)
                                       : real(log.ledger.output_tokens) / real(load.requests);
  const Seconds span = log.sequences.back().request.arrival;
  double requests_per_s = log.steady_tokens_per_s / output;
  if (load.kind == LoadKind::closed_loop) requests_per_s = service.steady_requests_per_s;
  if (load.kind == LoadKind::poisson) requests_per_s = load.rate;
  if (load.kind == LoadKind::trace && span.positive())
    requests_per_s = real(load.requests - 1) / span.value;
  requests_per_s *= scale_of(part);
  // An encoder's tokens are those that it reads.
  const bool generates = simulator_->model().generates();
  const double tokens_per_s = requests_per_s * (generates ? output : real(source_->mean().input));
  const Count clients =
      load.kind == LoadKind::closed_loop ? std::llround(real(load.clients) * scale_of(part)) : 0;
  const Cost cost = steady_cost(log, part);
  const Watts power = energy_of_pools(*simulator_, cost).sum() / cost.time();
  return {service,
          {clients, requests_per_s, tokens_per_s, service.steady.ttft.mean,
           service.steady.tpot.value_or(Spread{}).mean, power,
           load.kind == LoadKind::trace ? load.speed : 0}};
}

OperatingPoint Deployment::saturation() {
  const Fleet one = part(1);
  constexpr Count fewest = 500;
  const Count queued = std::clamp(trial_waves * concurrency(one), fewest, most_in_a_run);
  const OperatingPoint at_once = attempt(one, {LoadKind::offline, queued}).point;
  if (!source_->names_blocks()) return at_once;
  // Requests that all come at once are routed before any of their blocks is cached.
  constexpr Count busy_replica = 32;
  OperatingPoint in_turn =
      attempt(one, closed_loop(std::min(concurrency(one), busy_replica * pool_.plan.dp), true))
          .point;
  in_turn.clients = 0;
  return in_turn.requests_per_s > at_once.requests_per_s ? in_turn : at_once;
}

std::vector<OperatingPoint> Deployment::curve() {
  const Fleet one = part(1);
  const Count most = concurrency(one);
  std::vector<OperatingPoint> points;
  for (Count clients = std::min(most, one.engines);; clients *= 2) {
    // A last step of under a quarter would say little.
    if (clients * 5 > most * 4) clients = most;
    points.push_back(attempt(one, closed_loop(clients, true)).point);
    if (clients == most) return points;
  }
}

Seconds Deployment::score(Seconds to_beat) {
  if (const LatencyTarget& target = simulator_->job().serving.target; target.given()) {
    // A plan that misses the target at a lower rate than its rival's would miss it at a higher one.
    constexpr double margin = 0.9;
    if (const Fleet few = part(routed_engines);
        load_.kind != LoadKind::closed_loop && load_.kind != LoadKind::trace &&
        to_beat.value < 1e3 &&
        !attempt(few, arrivals(margin / to_beat.value / scale_of(few), true)).service.meets(target))
      return Seconds{HUGE_VAL};
    if (const auto best = highest_load(Effort::ranking)) return Seconds{1 / best->requests_per_s};
    // Plans that miss at any load come last, in the order of their speed for one client.
    constexpr double last = 1e9;
    return attempt(part(1), closed_loop(1, true)).service.mean_stay * last;
  }

  const Fleet few = load_.kind == LoadKind::trace ? fleet_ : part(routed_engines);
  const auto share = [&](Count whole) {
    return static_cast<Count>(std::ceil(real(whole) / scale_of(few)));
  };
  Load load = load_;
  if (load.kind == LoadKind::closed_loop) {
    // Clients beyond those that fill the server only lengthen its queue, in proportion.
    const Count clients = std::min(share(load.clients), 2 * concurrency(few));
    return attempt(few, closed_loop(clients, true)).service.mean_stay *
           (real(share(load.clients)) / real(clients));
  }
  if (load.kind == LoadKind::poisson) {
    const Service service = attempt(few, arrivals(load.rate / scale_of(few), true)).service;
    // An overloaded server's stay says only how long the trial was. It comes last, by its capacity.
    constexpr Seconds last{1e9};
    const double most = service.mean_waiting > 1 ? saturation().requests_per_s : HUGE_VAL;
    return load.rate > most ? last / most : service.mean_stay;
  }
  if (load.kind == LoadKind::trace)
    return attempt(few, {.kind = LoadKind::trace,
                         .requests = std::min(load.requests, most_in_a_trial),
                         .speed = load.speed})
        .service.mean_stay;
  load.requests = std::min(share(load.requests), most_in_a_trial);
  return Seconds{1 / (attempt(few, load).service.requests_per_s * scale_of(few))};
}

}  // namespace ridgesim
