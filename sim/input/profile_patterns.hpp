#pragma once

#include <optional>
#include <string>

#include "profile/profile.hpp"

/// The patterns of arch/profiles/pytorch.yaml.
namespace ridgesim {

ProfileName kernel_named(std::string text);
ProfileName operator_named(std::string text);
std::optional<DType> profiled_type(const std::string& text);

/// The preset that a device is, or nothing.
std::string chip_preset_of(const ProfiledDevice& device);

}  // namespace ridgesim
