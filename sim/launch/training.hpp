#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "study/result.hpp"

namespace ridgesim {

enum class TrainingStack : std::uint8_t { megatron, torchtitan };
constexpr auto names_of(TrainingStack) { return words("megatron", "torchtitan"); }

/// Why a stack cannot run a plan of this model, if it cannot.
std::optional<std::string> objection_to(TrainingStack stack, const Model& model, const Plan& plan);

/// Megatron-LM's command or torchtitan's configuration for a training run whose plan the stack can
/// run. Throws InputError if the stack's options cannot describe the job.
std::string training_launch(TrainingStack stack, const Scenario& scenario, const Result& result);

/// Internal. Each has a file of its own name, which says where its options are from.
std::optional<std::string> megatron_objection(const Model& model, const Plan& plan);
std::string megatron_command(const Scenario& scenario, const Result& result);
std::optional<std::string> torchtitan_objection(const Model& model, const Plan& plan);
std::string torchtitan_config(const Scenario& scenario, const Result& result);

}  // namespace ridgesim
