#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "base/field.hpp"
#include "base/stack_features.hpp"

namespace ridgesim {

enum class Recompute : std::uint8_t { none, selective, full };
constexpr auto names_of(Recompute) { return words("none", "selective", "full"); }

enum class Schedule : std::uint8_t { one_f_one_b, interleaved, gpipe, zero_bubble, dual_pipe };
constexpr auto names_of(Schedule) {
  return words("1f1b", "interleaved", "gpipe", "zero-bubble", "dualpipe");
}

/// Whether weight gradients are tasks of their own, which can fill a pipeline's waits.
constexpr bool holds_weights_back(Schedule schedule) { return schedule >= Schedule::zero_bubble; }

enum class RankAxis : std::uint8_t { tp, cp, pp, dp };
constexpr auto names_of(RankAxis) { return words("tp", "cp", "pp", "dp"); }

/// Such as "tp-cp-pp-dp" and "15-16-16-14". They throw InputError.
std::vector<RankAxis> parse_rank_order(const std::string& text);
std::vector<Count> parse_layer_counts(const std::string& text);
std::vector<std::string> parse_names(const std::string& text);

/// The data that `plan.place` gives a home.
enum class Placed : std::uint8_t { weights, experts, kv_cache, activations, optimizer };
constexpr auto names_of(Placed) {
  return words("weights", "experts", "kv_cache", "activations", "optimizer");
}

/// The name of each one's home. They hold for every plan of a workload.
struct Places {
  EnumMap<Placed, std::string> homes{{"auto", "auto", "auto", "auto", "auto"}};
};
void declare(const Fields& fields, Places& places);

template <template <class> class Slot>
struct BasicPlan {
  Slot<Count> tp{};
  Slot<Count> cp{};
  Slot<Count> pp{};
  Slot<Count> vpp{};
  Slot<Count> dp{};
  Slot<Count> ep{};
  Slot<Count> expert_tp{};
  Slot<Count> micro_batch{};
  Slot<Count> zero{};
  Slot<Count> fsdp_shard{};
  Slot<bool> sequence_parallel{};
  Slot<Recompute> recompute{};
  Slot<Schedule> schedule{};
  Parsed<std::vector<RankAxis>, parse_rank_order> order;
  Parsed<std::vector<Count>, parse_layer_counts> layers;
  ContextMethod cp_method = ContextMethod::ring;
  Parsed<std::vector<std::string>, parse_names> recompute_operators;
  Count recompute_layers = 0;

  bool operator==(const BasicPlan&) const = default;
};

/// What the user asked for. What is left out is chosen.
using OpenPlan = BasicPlan<std::optional>;
/// How a job is cut over the chips, with nothing left out.
using Plan = BasicPlan<std::type_identity_t>;

void declare(const Fields& fields, OpenPlan& plan);

/// Whether tokens travel to their experts, in inference.
inline bool exchanges_tokens(const Plan& plan) {
  return plan.ep > 1 && plan.ep * plan.expert_tp != plan.tp;
}

/// The request that allows only this plan.
OpenPlan pinned(const Plan& plan);
/// Everything on one chip.
Plan single_chip_plan();

}  // namespace ridgesim
