#pragma once

#include <cstdint>
#include <string>

#include "study/result.hpp"

namespace ridgesim {

/// The serving stacks whose commands are known. Each is also a software profile.
enum class ServingStack : std::uint8_t { vllm, sglang, trtllm };
constexpr auto names_of(ServingStack) { return words("vllm", "sglang", "trtllm"); }

/// The shell commands that start the servers of a serving run, on `checkpoint`. Throws InputError
/// if the stack cannot run them.
std::string launch_commands(ServingStack stack, const Scenario& scenario, const Result& result,
                            const std::string& checkpoint);

}  // namespace ridgesim
