#include "planning/deployment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/energy.hpp"
#include "planning/cancel.hpp"
#include "planning/planner.hpp"

namespace ridgesim {

namespace {

/// Requests for each client: in a run that is reported, and in a trial.
constexpr Count run_waves = 10;
constexpr Count trial_waves = 5;
constexpr Count most_in_a_run = 500'000;
constexpr Count most_in_a_trial = 8000;
/// Enough to show what the router's choice is worth.
constexpr Count routed_engines = 2;

}  // namespace

std::optional<Plan> prefill_plan_for(const Simulator& simulator, const RequestSource& source) {
  const PrefillPool& pool = simulator.job().serving.prefill;
  if (pool.chips == 0) return std::nullopt;
  Workload prompts{
      .model = simulator.model(), .job = simulator.job(), .places = simulator.workload().places};
  prompts.job.kind = JobKind::infer;
  prompts.job.input_len = std::max<Count>(1, source.mean().input - prompts.job.media_tokens);
  prompts.job.output_len = 1;
  prompts.job.batch =
      pool.chips * std::max<Count>(1, prompts.job.max_batch_tokens / prompts.job.prompt_len());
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

Deployment::Deployment(Simulator& simulator, const RequestSource& source, const Plan& plan,
                       const std::optional<Plan>& prefill_plan)
    : simulator_(&simulator),
      source_(&source),
      pool_(simulator, plan, source),
      prefill_pool_(prefill_plan ? std::make_unique<Pool>(simulator, *prefill_plan, source)
                                 : nullptr),
      fleet_{&pool_, pool_.engines, prefill_pool_.get(),
             prefill_pool_ ? prefill_pool_->engines : 0} {
  const ServingJob& job = simulator.job().serving;
  const Count rows = std::ssize(source.trace());
  constexpr Count usual_queue = 3000;
  if (job.load_kind() == LoadKind::closed_loop && simulator.batch() > most_requests / 2)
    throw InputError("job.batch", "is more than a million clients; simulate a part of the system");
  switch (job.load_kind()) {
    case LoadKind::closed_loop: load_ = closed_loop(simulator.batch(), run_waves); break;
    case LoadKind::poisson: load_ = arrivals(job.rate, false); break;
    case LoadKind::offline:
      load_ = {LoadKind::offline,
               rows > 0 ? rows : std::min(most_in_a_run, usual_queue * pool_.engines)};
      break;
    case LoadKind::trace: load_ = {LoadKind::trace, rows}; break;
  }
  load_.requests = job.requests.value_or(load_.requests);
  if (load_.kind == LoadKind::trace) load_.requests = std::min(load_.requests, rows);
}

Footprint Deployment::footprint(const ServerLog& log) const {
  const auto of = [](const Pool& pool, const PoolUse& use) {
    return pool.cache.footprint(real(use.peak_pages) / real(pool.lanes));
  };
  const Footprint own = of(pool_, log.use);
  if (!prefill_pool_) return own;
  const Footprint other = of(*prefill_pool_, log.prefill_use);
  return other.sum() > own.sum() ? other : own;
}

Load Deployment::closed_loop(Count clients, Count waves) const {
  constexpr Count enough_lengths = 200;
  const bool alike = source_->trace().empty() && simulator_->job().serving.length_spread == 0;
  const Count requests = std::max(clients * waves, alike ? 1 : enough_lengths);
  return {LoadKind::closed_loop, std::min(requests, std::max(most_in_a_run, 2 * clients)), clients};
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
  const Count copies = std::gcd(fleet_.engines, fleet_.prefill_engines);
  const Count kept = std::clamp<Count>(wanted_engines * copies / fleet_.engines, 1, copies);
  part.engines = fleet_.engines / copies * kept;
  part.prefill_engines = fleet_.prefill_engines / copies * kept;
  return part;
}

Count Deployment::concurrency(const Fleet& part) const {
  const Request& mean = source_->mean();
  const bool reserves = simulator_->machine().software.batching.admission == Admission::reserve;
  const Count shared = simulator_->job().serving.prefix_hits == 1
                           ? std::min(pool_.cache.prefix_tokens, mean.input - 1)
                           : 0;
  const Count pages = std::max<Count>(
      1, pool_.cache.pages_for(mean.input + mean.output / (reserves ? 1 : 2), shared));
  return part.engines * std::clamp<Count>(pool_.cache.pages * pool_.lanes / pages, 1, pool_.seats);
}

Deployment::Trial Deployment::attempt(const Fleet& part, const Load& load) {
  stop_if_cancelled();
  return trial_of(run_server(*simulator_, part, *source_, load), part, load);
}

Deployment::Trial Deployment::trial_of(const ServerLog& log, const Fleet& part, const Load& load) {
  const Service service = service_of(log, part, load, simulator_->job().serving.target);
  const double output = real(log.ledger.output_tokens) / real(load.requests);
  const double requests_per_s =
      (load.kind == LoadKind::poisson ? load.rate : log.steady_tokens_per_s / output) *
      scale_of(part);
  // An encoder's tokens are those that it reads.
  const bool generates = simulator_->model().generates();
  const double tokens_per_s = requests_per_s * (generates ? output : real(source_->mean().input));
  const Count clients =
      load.kind == LoadKind::closed_loop ? std::llround(real(load.clients) * scale_of(part)) : 0;
  Cost cost = phase_cost(log, part, Phase::prefill, nullptr);
  cost.add(phase_cost(log, part, Phase::decode, nullptr));
  cost.charge(Cause::idle, Bound::latency, log.time - cost.time());
  const Watts power = energy_of(simulator_->machine(), cost).sum() / log.time;
  return {service,
          {clients, requests_per_s, tokens_per_s, service.ttft.mean,
           service.tpot.value_or(Spread{}).mean, power}};
}

OperatingPoint Deployment::saturation() {
  const Fleet one = part(1);
  constexpr Count fewest = 500;
  return attempt(one, {LoadKind::offline,
                       std::clamp(trial_waves * concurrency(one), fewest, most_in_a_run)})
      .point;
}

std::optional<OperatingPoint> Deployment::most_clients(double below) {
  const Fleet one = part(1);
  const LatencyTarget& target = simulator_->job().serving.target;
  std::optional<OperatingPoint> best;
  Count meets = 0;
  auto misses =
      static_cast<Count>(std::min(real(concurrency(one) + 1), std::ceil(below / scale_of(one))));
  bool bracketed = false;
  // Doubling, and then halving the interval until it is within about 3%.
  while (misses - meets > 1 + meets / 32) {
    const Count clients =
        bracketed ? (meets + misses) / 2 : std::clamp<Count>(2 * meets, 1, misses - 1);
    const Trial trial = attempt(one, closed_loop(clients, trial_waves));
    const bool met = trial.service.meets(target);
    if (met) best = trial.point;
    (met ? meets : misses) = clients;
    bracketed |= !met;
  }
  return best;
}

std::optional<OperatingPoint> Deployment::highest_rate(double below) {
  const Fleet few = part(routed_engines);
  const LatencyTarget& target = simulator_->job().serving.target;
  std::optional<OperatingPoint> best;
  // Nearer to saturation than this, a queue takes far longer to settle than any trial lasts.
  constexpr double fullest = 0.97;
  const double most = std::min(below, fullest * saturation().requests_per_s) / scale_of(few);
  double meets = 0;
  double misses = most;
  constexpr double tolerance = 0.02;
  constexpr double negligible = 1e-3;
  while (misses - meets > tolerance * misses && misses > negligible * most) {
    const double rate = (meets + misses) / 2;
    const Trial trial = attempt(few, arrivals(rate, true));
    const bool met = trial.service.meets(target);
    if (met) best = trial.point;
    (met ? meets : misses) = rate;
  }
  return best;
}

std::optional<OperatingPoint> Deployment::highest_load(const ServerLog& log) {
  const LatencyTarget& target = simulator_->job().serving.target;
  const Trial own = trial_of(log, fleet_, load_);
  const bool met = own.service.meets(target);
  if (load_.kind == LoadKind::closed_loop) {
    const auto best = most_clients(met ? HUGE_VAL : real(load_.clients));
    return met && best.value_or(OperatingPoint{}).clients < load_.clients ? own.point : best;
  }
  const bool comparable = load_.kind == LoadKind::poisson;
  const auto best = highest_rate(comparable && !met ? load_.rate : HUGE_VAL);
  if (!best)
    return comparable && met && load_.rate < saturation().requests_per_s ? std::optional(own.point)
                                                                         : std::nullopt;

  // The search's trials are short, and so flatter a busy server. Its answer must hold in a full
  // run.
  const Fleet few = part(routed_engines);
  Trial checked = attempt(few, arrivals(best->requests_per_s / scale_of(few), false));
  for (double kept = 0.97; !checked.service.meets(target); kept *= kept) {
    if (kept < 0.1) return comparable && met ? std::optional(own.point) : std::nullopt;
    checked = attempt(few, arrivals(kept * checked.service.load.rate, false));
  }
  const bool own_is_higher = comparable && met && load_.rate > checked.point.requests_per_s &&
                             load_.rate <= best->requests_per_s * 1.05;
  return own_is_higher ? own.point : checked.point;
}

std::vector<OperatingPoint> Deployment::curve() {
  const Fleet one = part(1);
  const Count most = concurrency(one);
  std::vector<OperatingPoint> points;
  for (Count clients = std::min(most, one.engines);; clients *= 2) {
    // A last step of under a quarter would say little.
    if (clients * 5 > most * 4) clients = most;
    points.push_back(attempt(one, closed_loop(clients, trial_waves)).point);
    if (clients == most) return points;
  }
}

Seconds Deployment::score(Seconds to_beat) {
  if (const LatencyTarget& target = simulator_->job().serving.target; target.given()) {
    // A plan that misses the target at a lower rate than its rival's would miss it at a higher one.
    constexpr double margin = 0.9;
    if (const Fleet few = part(routed_engines);
        load_.kind != LoadKind::closed_loop && to_beat.value < 1e3 &&
        !attempt(few, arrivals(margin / to_beat.value / scale_of(few), true)).service.meets(target))
      return Seconds{HUGE_VAL};
    if (const auto best = load_.kind == LoadKind::closed_loop ? most_clients() : highest_rate())
      return Seconds{1 / best->requests_per_s};
    // Plans that miss at any load come last, in the order of their speed for one client.
    constexpr double last = 1e9;
    return attempt(part(1), closed_loop(1, trial_waves)).service.mean_stay * last;
  }

  const Fleet few = load_.kind == LoadKind::trace ? fleet_ : part(routed_engines);
  const auto share = [&](Count whole) {
    return static_cast<Count>(std::ceil(real(whole) / scale_of(few)));
  };
  Load load = load_;
  if (load.kind == LoadKind::closed_loop) {
    // Clients beyond those that fill the server only lengthen its queue, in proportion.
    const Count clients = std::min(share(load.clients), 2 * concurrency(few));
    return attempt(few, closed_loop(clients, trial_waves)).service.mean_stay *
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
    return attempt(few, {LoadKind::trace, std::min(load.requests, most_in_a_trial)})
        .service.mean_stay;
  load.requests = std::min(share(load.requests), most_in_a_trial);
  return Seconds{1 / (attempt(few, load).service.requests_per_s * scale_of(few))};
}

}  // namespace ridgesim
