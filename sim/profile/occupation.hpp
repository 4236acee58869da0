#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "profile/profile.hpp"
#include "study/result.hpp"

/// What a device is doing at each moment, measured or simulated.
namespace ridgesim {

/// Each moment belongs to one of these. The first four are in the order of `KernelClass`.
enum class DeviceState : std::uint8_t { product, attention, vector, exposed, copies, host, gaps };
constexpr auto names_of(DeviceState) {
  return words("product", "attention", "vector", "exposed_network", "copies", "host", "gaps");
}
std::string_view title_of(DeviceState state);

struct Occupation {
  EnumMap<DeviceState, Seconds> time;  ///< Of one step.
  Seconds hidden;                      ///< Communication that ran beside compute.
};

/// A name, and its time in one step.
struct NamedTime {
  std::string name;
  Seconds time;
};
/// The longest of them first, and no more than a few.
std::vector<NamedTime> longest(const Profile& profile, const std::vector<double>& microseconds,
                               Count steps);

struct MeasuredOccupation : Occupation {
  Count steps = 0;  ///< With none, the times are those of the whole profile.
  std::vector<Seconds> step_times;
  std::vector<NamedTime> host_waits;  ///< What the host was doing while the device waited for it.
};

MeasuredOccupation occupation_of(const Profile& profile);
Occupation occupation_of(const Result& result);

}  // namespace ridgesim
