#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "serving/server.hpp"

namespace ridgesim {

/// The fastest plan for the chips that only prefill, if there are any.
std::optional<Plan> prefill_plan_for(const Simulator& simulator, const RequestSource& source);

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
  /// Of the fullest chip, once a run has used the caches so, or before any.
  [[nodiscard]] Footprint footprint(const ServerLog& log = {}) const;

  /// The most that it can serve, with every request waiting from the start.
  OperatingPoint saturation();
  /// The highest load that meets the job's latency target, if any does: in clients for a closed
  /// loop, and otherwise in Poisson arrivals. It agrees with `log`, the run of the job's own load.
  std::optional<OperatingPoint> highest_load(const ServerLog& log);
  /// Closed loops of 1, 2, 4... clients an engine, until the engines are full.
  std::vector<OperatingPoint> curve();
  /// What plans are ranked by, lower being better: with a target, the time between requests at the
  /// highest load; offline, the time for them all; otherwise a request's mean stay.
  /// It is infinite if one trial shows that it cannot be under `to_beat`.
  Seconds score(Seconds to_beat = Seconds{HUGE_VAL});

 private:
  struct Trial {
    Service service;
    OperatingPoint point;
  };
  Trial attempt(const Fleet& part, const Load& load);
  Trial trial_of(const ServerLog& log, const Fleet& part, const Load& load);
  [[nodiscard]] Fleet part(Count wanted_engines) const;
  [[nodiscard]] double scale_of(const Fleet& part) const {
    return real(fleet_.engines) / real(part.engines);
  }
  /// Sequences of the mean length that these engines hold at once.
  [[nodiscard]] Count concurrency(const Fleet& part) const;
  [[nodiscard]] Load closed_loop(Count clients, Count waves) const;
  Load arrivals(double rate, bool trial);
  /// These look below a load, for the whole machine, that is known to miss.
  std::optional<OperatingPoint> most_clients(double below = HUGE_VAL);
  std::optional<OperatingPoint> highest_rate(double below = HUGE_VAL);

  Simulator* simulator_;
  const RequestSource* source_;
  Pool pool_;
  std::unique_ptr<Pool> prefill_pool_;
  Fleet fleet_;
  Load load_;
  std::optional<Seconds> alone_;
};

}  // namespace ridgesim
