#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "serving/server.hpp"

namespace ridgesim {

/// The fastest plan for the chips that only prefill, if there are any.
std::optional<Plan> prefill_plan_for(Simulator& simulator, const RequestSource& source);

/// What one chip holds, and what it has room for.
struct ChipMemory {
  Footprint used;
  Bytes capacity;
  PoolRole role = PoolRole::decode;

  [[nodiscard]] double fullness() const { return used.sum() / capacity; }
};

/// A serving job under one plan. Its trials share their timings, and simulate only as many engines
/// as stand for the rest.
class Deployment {
 public:
  Deployment(Simulator& simulator, const RequestSource& source, const Plan& plan,
             const std::optional<Plan>& prefill_plan);

  /// With every engine.
  [[nodiscard]] const Fleet& fleet() const { return fleet_; }
  /// The job's own, with nothing left open.
  [[nodiscard]] const Load& load() const { return load_; }
  /// A closed loop of so many clients in its steady state, in place of the job's own load.
  void settle_at(Count clients);
  /// Once a run has used the caches so, or before any.
  [[nodiscard]] ChipMemory fullest_chip(const ServerLog& log = {}) const;

  /// What the whole machine gave in a run of its own load, once that had settled.
  OperatingPoint settled(const ServerLog& log) { return trial_of(log, fleet_, load_).point; }
  /// The most that it can serve, with every request waiting from the start.
  OperatingPoint saturation();
  enum class Effort : std::uint8_t { ranking, answer };
  /// The highest load that meets the job's latency target, if any does: in clients for a closed
  /// loop, in the speed of replay for a trace, and otherwise in Poisson arrivals.
  std::optional<OperatingPoint> highest_load(Effort effort = Effort::answer);
  /// Closed loops of 1, 2, 4... clients an engine, until the engines are full.
  std::vector<OperatingPoint> curve();
  /// What plans are ranked by, lower being better: with a target, the time between requests at the
  /// highest load; offline, the time for them all; otherwise a request's mean stay.
  /// It is infinite if one trial shows that it cannot be under `to_beat`.
  Seconds score(Seconds to_beat = Seconds{HUGE_VAL});

 private:
  static constexpr Count most_in_a_run = 500'000;
  static constexpr Count most_in_a_trial = 8000;
  /// Enough to show what the router's choice is worth.
  static constexpr Count routed_engines = 2;

  struct Trial {
    Service service;
    OperatingPoint point;
  };
  Trial attempt(const Fleet& part, Load load);
  Trial trial_of(const ServerLog& log, const Fleet& part, const Load& load);
  [[nodiscard]] Fleet part(Count wanted_engines) const;
  [[nodiscard]] double scale_of(const Fleet& part) const {
    return real(fleet_.engines) / real(part.engines);
  }
  [[nodiscard]] Count concurrency(const Fleet& part) const {
    return part.engines * pool_.concurrency(*source_);
  }
  /// With enough requests for its conversations to settle.
  [[nodiscard]] Load lengthened(Load load) const;
  [[nodiscard]] Load closed_loop(Count clients, bool trial) const;
  Load arrivals(double rate, bool trial);

  Simulator* simulator_;
  const RequestSource* source_;
  Pool pool_;
  std::unique_ptr<Pool> prefill_pool_;
  Fleet fleet_;
  Load load_;
  std::optional<Seconds> alone_;
};

}  // namespace ridgesim
