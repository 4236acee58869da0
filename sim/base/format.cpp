#include "base/format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <initializer_list>

namespace ridgesim {
namespace {

std::string with_separators(double whole) {
  constexpr double largest = 1e19;
  if (!(std::abs(whole) < largest)) return fmt::format("{:.2e}", whole);
  const auto size = static_cast<std::uint64_t>(std::nearbyint(std::abs(whole)));
  return fmt::format("{}{}", whole < 0 ? "-" : "", fmt::group_digits(size));
}

/// `units` rise by `step`, and `value` is in the first of them.
std::string scaled(double value, double step, std::initializer_list<const char*> units) {
  const auto* unit = units.begin();
  while (std::abs(value) >= step - 0.5 && unit + 1 != units.end()) {
    value /= step;
    ++unit;
  }
  return pretty_number(value) + " " + *unit;
}

}  // namespace

std::string pretty_number(double number) {
  const double size = std::abs(number);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return fmt::format("{:.2e}", number);
  if (size >= 99.95 || number == std::round(number)) return with_separators(number);
  const int decimals = 2 - static_cast<int>(std::floor(std::log10(size * 1.0005)));
  return fmt::format("{:.{}f}", number, decimals);
}

std::string pretty_count(Count count) { return with_separators(real(count)); }

std::string pretty_large(double number) {
  if (number < 1e6) return pretty_number(number);
  if (number < 1e9) return fmt::format("{:.4g} M", number / 1e6);
  if (number < 1e12) return fmt::format("{:.4g} B", number / 1e9);
  return fmt::format("{:.4g} T", number / 1e12);
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string counted(Count count, const std::string& noun) {
  return pretty_count(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string pretty(Seconds time) {
  constexpr double hour = 3600;
  if (time.value == 0) return "0 s";
  if (time.value >= 48 * hour) return pretty_number(time.value / (24 * hour)) + " days";
  if (time.value >= 2 * hour) return pretty_number(time.value / hour) + " h";
  if (time.value >= 600) return pretty_number(time.value / 60) + " min";
  return scaled(time.value * 1e9, 1e3, {"ns", "us", "ms", "s"});
}

std::string pretty(Bytes size) {
  return scaled(size.value, 1e3, {"B", "kB", "MB", "GB", "TB", "PB"});
}
std::string pretty_binary(Bytes size) {
  return scaled(size.value, 1024, {"B", "KiB", "MiB", "GiB", "TiB", "PiB"});
}
std::string pretty(BytesPerSecond bandwidth) { return pretty(Bytes{bandwidth.value}) + "/s"; }
std::string pretty(Flops work) {
  return scaled(work.value, 1e3, {"FLOP", "kFLOP", "MFLOP", "GFLOP", "TFLOP", "PFLOP", "EFLOP"});
}
std::string pretty(FlopsPerSecond rate) {
  return scaled(rate.value, 1e3, {"FLOP/s", "kFLOP/s", "MFLOP/s", "GFLOP/s", "TFLOP/s"});
}
std::string pretty(Hertz clock) { return scaled(clock.value, 1e3, {"Hz", "kHz", "MHz"}); }
std::string pretty(Watts power) {
  return power.value < 1e4 ? pretty_number(power.value) + " W"
                           : scaled(power.value, 1e3, {"W", "kW", "MW", "GW"});
}
std::string pretty(Joules energy) {
  return scaled(energy.value * 1e6, 1e3, {"uJ", "mJ", "J", "kJ", "MJ", "GJ", "TJ"});
}

}  // namespace ridgesim
