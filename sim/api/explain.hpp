#pragma once

#include <optional>
#include <string>

#include "api/load.hpp"
#include "profile/diagnosis.hpp"

/// Explaining a measured run. `Diagnosis` and its parts are as stable as this file.
namespace ridgesim::api {

/// Reads a PyTorch profiler's trace. With no machine, its kernels are predicted on the preset that
/// its device is. A workload, which needs a machine, is simulated and set beside it.
Diagnosis explain(const std::string& path, const std::optional<Source>& machine = std::nullopt,
                  const std::optional<Source>& workload = std::nullopt,
                  const Overrides& overrides = {}, Fidelity fidelity = Fidelity::fast);

std::string to_json(const Diagnosis& diagnosis);

/// Stores its JSON as a study of the kind `explain`, and returns that study's id.
Count save_diagnosis(const std::string& database, const Diagnosis& diagnosis);

/// The preset that a device is, by its driver's name and its sizes. Empty if there is none.
std::string preset_of_device(const std::string& name, Count cores, double memory_bytes);

}  // namespace ridgesim::api
