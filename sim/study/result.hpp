#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/goodput.hpp"
#include "analysis/ladder.hpp"
#include "analysis/roofline.hpp"
#include "study/scenario.hpp"
#include "workload/footprint.hpp"

namespace ridgesim {

/// Where the time of a run, or of one of its phases, goes.
struct Account {
  Seconds time;
  FlopsPerSecond flops_per_chip;
  std::vector<Rung> gap;
  EnumMap<Bound, double> time_by_bound;
};

struct TierUse {
  std::string name;
  Bytes traffic;           ///< Sent by one chip.
  double utilisation = 0;  ///< Of the line rate, over the whole time.
};

/// A training run from its first token to its last.
struct WholeRun {
  double steps = 0;
  Seconds time;  ///< With failures and checkpoints.
  double chip_hours = 0;
};

/// A change that makes a workload fit.
struct Remedy {
  Settings settings;
  Bytes memory;
};

struct Result : Account {
  std::string machine;
  std::string workload;
  Count chips = 0;
  Fidelity fidelity = Fidelity::fast;
  Job job;
  Precision precision;
  Plan plan;

  double tokens_per_s = 0;
  FlopsPerSecond palm_flops_per_chip;
  Roofline roofline;
  std::vector<OpCost> ops;  ///< The one that takes most time first.
  std::vector<TierUse> network;

  Footprint memory;
  Bytes capacity;
  std::vector<Remedy> remedies;  ///< The smallest first.

  std::optional<Account> prefill;
  std::optional<Account> decode;
  std::optional<Seconds> ttft;
  std::optional<Seconds> tpot;

  std::optional<Goodput> goodput;
  std::optional<WholeRun> whole_run;
  std::optional<Published> published;
  std::vector<std::string> warnings;

  [[nodiscard]] bool fits() const { return memory.sum() <= capacity; }
  [[nodiscard]] double mfu() const { return flops_per_chip / roofline.peak_flops; }
  [[nodiscard]] double mfu_palm() const { return palm_flops_per_chip / roofline.peak_flops; }
};

/// One scalar of a result. JSON keys and database columns both come from this table.
struct Metric {
  std::string_view key;
  std::string_view help;
  std::optional<double> (*read)(const Result&);
};

std::span<const Metric> metrics();

/// One run of a study. One that cannot be simulated has a reason in place of a result.
struct Point {
  Settings settings;
  std::optional<Result> result;
  std::string reason;
};

/// The plan as `plan.` keys would give it, without that prefix.
Settings settings_of(const Plan& plan);

}  // namespace ridgesim
