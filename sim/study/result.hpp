#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/economics.hpp"
#include "analysis/goodput.hpp"
#include "analysis/ladder.hpp"
#include "analysis/pools.hpp"
#include "analysis/roofline.hpp"
#include "execute/op_cost.hpp"
#include "kernel/kernel_time.hpp"
#include "serving/service.hpp"
#include "study/interval.hpp"
#include "study/metrics.hpp"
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

/// The busiest of the links that play one part, such as the chips' ports on one tier.
struct LinkUse {
  std::string tier;
  std::string link;
  Seconds busy;  ///< Carrying data at its full rate.
  double utilisation = 0;
};

/// Data of the fullest chip that lives outside its main memory.
struct PlacedData {
  Placed kind = Placed::weights;
  std::string home;
  Bytes size;
  Bytes room;  ///< Of that home.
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

struct Serving : Service {
  std::optional<Plan> prefill_plan;
  /// These three are for Poisson arrivals and traces.
  std::optional<double> offered_rate;
  std::optional<OperatingPoint> saturation;
  bool overloaded = false;
  /// Absent if there is no latency target, or no load meets it.
  std::optional<OperatingPoint> highest_load;
  std::vector<OperatingPoint> curve;
  /// Without the drain at the end of the run, when the server is part empty.
  double steady_tokens_per_s = 0;
  Watts steady_chip_power;
  /// The load of the run itself, if that is a closed loop with a staggered start.
  std::optional<OperatingPoint> settled = std::nullopt;

  /// So busy that its latency says little, and its capacity is what matters.
  [[nodiscard]] bool near_capacity() const {
    return saturation && offered_rate > 0.9 * saturation->requests_per_s;
  }
};

/// What 10% more of a resource buys.
struct Sensitivity {
  std::string resource;
  std::string key;
  double gain = 0;  ///< In speed: 0.1 if the run is all of that resource.
};

/// How well runs like this one have matched measurements.
struct Trust {
  /// Mean absolute, on rows left out of the fit; absent where nothing like it has been measured.
  std::optional<double> error;
  std::string text;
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

  std::optional<Serving> serving;
  bool custom_graph = false;  ///< The workload is a list of operators.
  /// Inference: tokens of one sequence for whose cache a replica has room.
  std::optional<double> cache_tokens;
  /// Shares of the FLOPs and of the kernels' time that are products, attention's among them.
  double product_flop_share = 0;
  double product_time_share = 0;
  Energy energy;
  Economics economics;
  std::vector<Sensitivity> sensitivity;  ///< The largest gain first.
  Trust trust;
  bool imported_graph = false;
  std::vector<LinkUse> busiest_links;  ///< At `detailed` fidelity, the busiest first.
  Intervals interval;                  ///< Like `trust`, filled in by `api` and not by `simulate`.
  std::vector<PlacedData> placement;
  Count devices = 1;  ///< In each chip. The plan's ranks, and the memory, are theirs.
  /// With any, the prices in `economics` are the mean chip's, and the rest of it the machine's own.
  std::vector<OtherChips> other_chips;
  /// The share of the time for which kernels keep each part of the mean chip busy.
  EnumMap<Resource, double> utilisation;
  /// The plan was left open, and the stack would refuse every one, so this one pads its heads.
  bool no_accepted_plan = false;

  [[nodiscard]] bool fits() const { return memory.sum() <= capacity; }
  /// What the machine is good for: under a latency target, the rate at the highest load that meets
  /// it.
  [[nodiscard]] double useful_tokens_per_s() const {
    if (!serving || !job.serving.target.given()) return tokens_per_s;
    return serving->highest_load ? serving->highest_load->tokens_per_s : 0;
  }
  [[nodiscard]] bool follows_arrivals() const {
    return serving && serving->offered_rate && !serving->overloaded && !job.serving.target.given();
  }
  /// At the wall, for the whole machine.
  [[nodiscard]] Watts power() const { return energy.sum() / time; }
  /// The same at the load that gives the useful rate.
  [[nodiscard]] Watts useful_power() const {
    if (serving && serving->highest_load) return serving->highest_load->power;
    return serving && serving->settled ? serving->settled->power : power();
  }
  [[nodiscard]] double rent_usd_per_s() const {
    return economics.rent_usd_per_hour * real(chips) / 3600;
  }
  /// Of decode where there is any, and otherwise of the whole run.
  [[nodiscard]] Bound main_bound() const {
    return (decode ? decode->time_by_bound : time_by_bound).largest();
  }
  [[nodiscard]] double mfu() const { return flops_per_chip / roofline.peak_flops; }
  [[nodiscard]] double mfu_palm() const { return palm_flops_per_chip / roofline.peak_flops; }
};

/// For a study of throughput, where a result `follows_arrivals`.
inline constexpr const char* arrivals_warning =
    "this throughput is the rate of the arrivals and not the machine's; give job.target.tpot, or "
    "job.load=offline";

/// One run of a study. One that cannot be simulated has a reason in place of a result.
struct Point {
  Settings settings;
  std::optional<Result> result;
  std::string reason;
};

/// Why a result is of no use (it does not fit, is overloaded or cannot meet its target), or
/// nothing.
std::string reason_against(const Result& result);

/// The plan as `plan.` keys would give it, without that prefix.
Settings settings_of(const Plan& plan);

}  // namespace ridgesim
