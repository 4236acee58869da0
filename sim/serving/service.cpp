#include "serving/service.hpp"

#include <span>

#include "base/statistics.hpp"
#include "serving/server.hpp"

namespace ridgesim {

namespace {

Spread spread_of(std::vector<double>& times, double percentile) {
  const auto at = [&](double share) { return Seconds{quantile(times, share)}; };
  return {Seconds{mean_of(times)}, at(0.5), at(0.9), at(0.99), at(percentile / 100)};
}

Latencies latencies_of(std::span<const Sequence> sequences, double percentile) {
  std::vector<double> ttft, tpot, latency;
  for (const Sequence& s : sequences) {
    ttft.push_back((s.first_token - s.request.arrival).value);
    latency.push_back((s.finish - s.request.arrival).value);
    if (s.request.output > 1)
      tpot.push_back((s.finish - s.first_token).value / real(s.request.output - 1));
  }
  return {spread_of(ttft, percentile),
          tpot.empty() ? std::nullopt : std::optional(spread_of(tpot, percentile)),
          spread_of(latency, percentile)};
}

/// A staggered loop's second wave still finds its queues empty.
std::span<const Sequence> settled_part(std::span<const Sequence> all, const Load& load) {
  const auto wave = static_cast<std::size_t>(load.clients);
  const std::size_t opening = (load.staggered ? 2 : 1) * wave;
  if (load.kind != LoadKind::closed_loop || all.size() < opening + wave) return all;
  const std::size_t drain = all.size() >= opening + 2 * wave ? wave : 0;
  return all.subspan(opening, all.size() - opening - drain);
}

void add_pool(Cost& cost, Pool& pool, const PoolUse& use, double share, Phase phase,
              OperatorTable* ops) {
  for (std::size_t index = 0; index < use.rounds.size(); ++index) {
    const auto [filled, time, fetching, sharing] = use.rounds[index];
    const PassTable::Entry& entry = pool.passes[index];
    if (filled == 0 || entry.phase() != phase) continue;
    cost.add(entry.cost, filled * share);
    cost.charge(Cause::tiers, Bound::memory, fetching * share);
    cost.charge(pool.plan.ep > pool.plan.tp ? Cause::expert_parallel : Cause::tensor_parallel,
                Bound::network, sharing * share);
    cost.charge(Cause::imbalance, Bound::latency,
                std::max(Seconds{}, time - fetching - sharing - entry.time * filled) * share);
    if (ops != nullptr) pool.passes.observe(index, filled * share, *ops);
  }
}

}  // namespace

Service service_of(const ServerLog& log, const Fleet& fleet, const Load& load,
                   const LatencyTarget& target) {
  Service service{latencies_of(log.sequences, target.percentile), load};
  service.mean_stay = service.latency.mean;
  const std::span<const Sequence> settled = settled_part(log.sequences, load);
  service.steady = settled.size() < log.sequences.size() ? latencies_of(settled, target.percentile)
                                                         : static_cast<Latencies&>(service);

  const double seconds = log.time.value;
  const double pages = real(fleet.pool->cache.pages * fleet.pool->lanes);
  service.requests_per_s = real(load.requests) / seconds;
  // By Little's law, as each client always has one request in the system.
  service.steady_requests_per_s = settled.size() < log.sequences.size()
                                      ? real(load.clients) / service.steady.latency.mean.value
                                      : service.requests_per_s;
  service.mean_in_system = log.request_seconds / seconds;
  service.mean_waiting = log.waiting_seconds / seconds;
  if (log.use.busy.positive())
    service.mean_batch = log.use.sequence_seconds / log.use.busy.value / real(fleet.pool->lanes);
  service.cache_occupancy = log.use.page_seconds / (pages * real(fleet.engines) * seconds);
  service.peak_cache_occupancy = real(log.use.peak_pages) / real(fleet.pool->cache.pages);
  service.mean_transfer = log.transfer_time / real(load.requests);
  service.ledger = log.ledger;
  return service;
}

bool queue_grows(const ServerLog& log) {
  const auto waiting_at = [&](Seconds time) {
    return std::ranges::count_if(log.sequences, [&](const Sequence& s) {
      return s.request.arrival <= time && s.first_token > time;
    });
  };
  constexpr double chance = 30;
  constexpr double share = 0.04;
  const Seconds last = log.sequences.back().request.arrival;
  return real(waiting_at(last) - waiting_at(last / 2)) >
         chance + share * real(std::ssize(log.sequences)) / 2;
}

std::vector<RequestRecord> records_of(const ServerLog& log, const Fleet& fleet, const Load& load) {
  const std::span<const Sequence> settled = settled_part(log.sequences, load);
  std::vector<RequestRecord> records;
  records.reserve(log.sequences.size());
  for (const Sequence& s : log.sequences) {
    // A request with one token of answer never leaves the prefill pool.
    const bool prefilled = s.engine >= fleet.engines;
    const Count replica = prefilled ? -1 : s.engine * fleet.pool->lanes + s.lane;
    records.push_back({s.request.arrival, s.admitted, s.first_token, s.finish, s.request.input,
                       s.request.output, s.found, replica,
                       &s >= settled.data() && &s <= &settled.back()});
  }
  return records;
}

Cost phase_cost(const ServerLog& log, const Fleet& fleet, Phase phase, OperatorTable* ops) {
  const double chips = real(fleet.chips());
  Cost cost;
  add_pool(cost, *fleet.pool, log.use, real(fleet.pool->engine_chips()) / chips, phase, ops);
  if (fleet.prefill_pool != nullptr)
    add_pool(cost, *fleet.prefill_pool, log.prefill_use,
             real(fleet.prefill_pool->engine_chips()) / chips, phase, ops);
  if (phase == Phase::prefill) cost.send(log.transfers, 1 / chips);
  return cost;
}

Cost steady_cost(const ServerLog& log, const Fleet& fleet) {
  const ServerLog fed{.time = log.fed.time, .use = log.fed.use, .prefill_use = log.fed.prefill_use};
  Cost cost = phase_cost(fed, fleet, Phase::prefill, nullptr);
  cost.add(phase_cost(fed, fleet, Phase::decode, nullptr));
  cost.charge(Cause::idle, Bound::latency, std::max(Seconds{}, fed.time - cost.time()));
  return cost;
}

}  // namespace ridgesim
