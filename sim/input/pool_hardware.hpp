#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "input/entry.hpp"
#include "workload/serving.hpp"

/// A serving pool may have a chip and a network of its own. Their keys are a machine's, under the
/// pool's group, as in `job.prefill.chip.memory.stacks`.
namespace ridgesim {

inline constexpr std::array<std::string_view, 2> pool_groups{"job.prefill.", "job.experts."};

/// The machine's key that this one stands for, or nothing if it is no key of a pool's hardware.
std::string_view pool_hardware_key(std::string_view key);

/// Takes a pool's hardware out of a workload's entries, and returns it under a machine's keys.
Entries take_pool_entries(Entries& entries, std::string_view group);

/// Takes it out likewise, and makes it. Throws InputError.
std::optional<PoolHardware> take_pool_hardware(Entries& entries, std::string_view group);

/// The same problems, under the pool's keys.
InputError under_group(const InputError& error, std::string_view group);

}  // namespace ridgesim
