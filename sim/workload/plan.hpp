#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

#include "base/field.hpp"

namespace ridgesim {

enum class Recompute : std::uint8_t { none, selective, full };
constexpr auto names_of(Recompute) { return words("none", "selective", "full"); }

enum class Schedule : std::uint8_t { one_f_one_b, interleaved, gpipe, zero_bubble };
constexpr auto names_of(Schedule) { return words("1f1b", "interleaved", "gpipe", "zero-bubble"); }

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
  std::string order;
  std::string layers;

  bool operator==(const BasicPlan&) const = default;
};

/// What the user asked for. What is left out is chosen.
using OpenPlan = BasicPlan<std::optional>;
/// How a job is cut over the chips, with nothing left out.
using Plan = BasicPlan<std::type_identity_t>;

void declare(const Fields& fields, OpenPlan& plan);

/// The request that allows only this plan.
OpenPlan pinned(const Plan& plan);
/// Everything on one chip.
Plan single_chip_plan();

}  // namespace ridgesim
