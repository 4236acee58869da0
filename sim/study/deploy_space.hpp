#pragma once

#include <deque>
#include <memory>

#include "planning/lineup.hpp"
#include "study/scenario.hpp"

namespace ridgesim {

/// The keys of a job that a search of deployments chooses for all its pools alike.
struct Tuning {
  Count pass_tokens = 0;
  Count draft_tokens = 0;
  bool two_batches = false;
  Count redundant_experts = 0;

  bool operator==(const Tuning&) const = default;
};

struct TunedLineup : Lineup {
  Tuning tuning;
  /// What its estimates are multiplied by when it is ranked, so that a simpler one wins a near tie.
  double preference = 1;

  bool operator==(const TunedLineup&) const = default;
};

/// The engines from which one machine's deployments can be made, with their estimates. Its counts
/// of chips are those of devices, and the settings that it writes are in the machine's own.
class DeploySpace {
 public:
  /// Keys among the `overrides` are held, as are those of the job that are not at their defaults.
  /// No deployment has more than `most_chips`. The scenario must outlive it. Throws InputError.
  DeploySpace(const Scenario& scenario, Settings overrides, Count most_chips);
  ~DeploySpace();
  DeploySpace(const DeploySpace&) = delete;
  DeploySpace& operator=(const DeploySpace&) = delete;

  [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
  [[nodiscard]] const Job& job() const { return base_->job(); }
  [[nodiscard]] const RequestSource& requests() const { return requests_; }
  [[nodiscard]] double output() const { return real(requests_.mean().output); }
  [[nodiscard]] Count most_chips() const { return most_chips_; }
  [[nodiscard]] Count engines_estimated() const { return estimated_; }
  [[nodiscard]] bool holds(std::string_view key) const;

  /// Estimates the engines of these candidates under every other tuning too.
  void tune(const std::vector<TunedLineup>& promising);
  /// Each kind of engine alone, and with each kind that can prefill for it. They have no counts
  /// yet.
  [[nodiscard]] std::vector<TunedLineup> pairings() const;
  /// Those that use exactly all the chips.
  [[nodiscard]] std::vector<TunedLineup> filling() const;
  /// Whether its counts agree with the held keys and the limit on chips.
  [[nodiscard]] bool allows(const Lineup& lineup) const;

  /// The keys that make the scenario's pools and plans these.
  [[nodiscard]] Settings pool_settings(const Lineup& lineup) const;
  /// With those of its size and tuning, for replicas that run up to so many sequences.
  [[nodiscard]] Settings settings(const TunedLineup& candidate, double sequences) const;
  /// The calling thread's timed kernels.
  std::shared_ptr<KernelTimer> kernels();

 private:
  struct Tuned {
    Tuning tuning;
    std::vector<EngineEstimate> decoders, prefillers;
  };
  struct Timers;

  [[nodiscard]] OpenPlan held_plan() const;
  [[nodiscard]] std::vector<Tuning> other_tunings() const;
  void estimate(const std::vector<Tuning>& tunings, const std::vector<Plan>& decoders,
                const std::vector<Plan>& prefillers);

  const Scenario* scenario_;
  Settings overrides_;
  Count devices_;
  Count most_chips_;
  Scenario screened_;  ///< As large as any engine, and with room for any batch.
  std::unique_ptr<Simulator> base_;
  RequestSource requests_;
  std::unique_ptr<Timers> timers_;
  std::deque<Tuned> tuned_;
  Count estimated_ = 0;
};

}  // namespace ridgesim
