#pragma once

#include <string>

#include "base/quantity.hpp"

namespace ridgesim {

/// Figures for people to read: three significant digits and the nearest decimal prefix.
std::string pretty(Seconds time);
std::string pretty(Bytes size);
std::string pretty(BytesPerSecond bandwidth);
std::string pretty(Flops work);
std::string pretty(FlopsPerSecond rate);
std::string pretty(Hertz clock);
std::string pretty(Watts power);
std::string pretty(Joules energy);

/// With a binary prefix, for capacities that are made in powers of two.
std::string pretty_binary(Bytes size);
/// Three significant digits, or a whole number with thousands separators: 0.0312, 41.5, 16,384.
std::string pretty_number(double number);
std::string pretty_count(Count count);
/// 405.9 B, as parameters and tokens are quoted.
std::string pretty_large(double number);
std::string percent(double share);
/// "1 chip", "16,384 chips".
std::string counted(Count count, const std::string& noun);

}  // namespace ridgesim
