#include "base/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ridgesim {
namespace {

struct Symbol {
  std::string_view text;
  Unit unit;
};
struct Prefix {
  std::string_view text;
  double scale;
};

constexpr Dimension time = Seconds::dimension;
constexpr Dimension size = Bytes::dimension;

constexpr auto symbols = std::to_array<Symbol>({
    {"s", {1, time}},
    {"min", {60, time}},
    {"h", {3600, time}},
    {"hours", {3600, time}},
    {"d", {86400, time}},
    {"days", {86400, time}},
    {"B", {1, size}},
    {"byte", {1, size}},
    {"bytes", {1, size}},
    {"b", {0.125, size}},
    {"bit", {0.125, size}},
    {"bits", {0.125, size}},
    {"bps", {0.125, BytesPerSecond::dimension}},
    {"Bps", {1, BytesPerSecond::dimension}},
    {"FLOP", {1, Flops::dimension}},
    {"OP", {1, Flops::dimension}},
    {"FLOPS", {1, FlopsPerSecond::dimension}},
    {"FLOPs", {1, FlopsPerSecond::dimension}},
    {"OPS", {1, FlopsPerSecond::dimension}},
    {"cycle", {1, Cycles::dimension}},
    {"cycles", {1, Cycles::dimension}},
    {"clk", {1, Cycles::dimension}},
    {"Hz", {1, Hertz::dimension}},
    {"hz", {1, Hertz::dimension}},
    {"J", {1, Joules::dimension}},
    {"W", {1, Watts::dimension}},
});

constexpr auto prefixes = std::to_array<Prefix>({
    {"", 1},        {"k", 1e3},     {"K", 1e3},   {"M", 1e6},     {"G", 1e9},
    {"T", 1e12},    {"P", 1e15},    {"E", 1e18},  {"Ki", 0x1p10}, {"Mi", 0x1p20},
    {"Gi", 0x1p30}, {"Ti", 0x1p40}, {"m", 1e-3},  {"u", 1e-6},    {"µ", 1e-6},
    {"μ", 1e-6},    {"n", 1e-9},    {"p", 1e-12}, {"f", 1e-15},
});

constexpr auto multipliers = std::to_array<Prefix>({
    {"", 1},
    {"%", 0.01},
    {"k", 1e3},
    {"M", 1e6},
    {"B", 1e9},
    {"G", 1e9},
    {"T", 1e12},
});

std::optional<Unit> find_unit(std::string_view text) {
  for (const Symbol& symbol : symbols) {
    if (!text.ends_with(symbol.text)) continue;
    const auto head = text.substr(0, text.size() - symbol.text.size());
    for (const Prefix& prefix : prefixes) {
      // Only times, energies and powers come in fractions: "mb" and "mhz" are slips of case.
      const Dimension d = symbol.unit.dimension;
      if (prefix.scale < 1 && d != time && d.joules == 0) continue;
      if (head == prefix.text) return Unit{prefix.scale * symbol.unit.scale, d};
    }
  }
  return std::nullopt;
}

Unit simple_unit(std::string_view text) {
  if (const auto unit = find_unit(text)) return *unit;
  const std::string word = lower(text);
  if (word.ends_with("b") || word.ends_with("bps")) {
    throw InputError("", fmt::format("'{}' could mean bits or bytes; write GB for bytes and Gb "
                                     "for bits",
                                     text));
  }
  throw InputError("", fmt::format("unknown unit '{}'", text));
}

bool is_digit(char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0; }

/// Drops underscores between digits, and commas that stand before exactly three digits.
std::string without_separators(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto rest = text.substr(i + 1);
    const auto digits = std::find_if_not(rest.begin(), rest.end(), is_digit) - rest.begin();
    const bool after_digit = i > 0 && is_digit(text[i - 1]) && plain != "0";
    const bool separator = (text[i] == '_' && digits > 0) || (text[i] == ',' && digits == 3);
    if (!after_digit || !separator) plain += text[i];
  }
  return plain;
}

struct Reading {
  double number = 0;
  std::string suffix;
};

Reading read_number(std::string_view text) {
  std::string plain = without_separators(trim(text));
  if (plain.empty()) throw InputError("", "is empty; give a number");
  if (plain.starts_with('+')) plain.erase(0, 1);
  double number = 0;
  const char* last = plain.data() + plain.size();
  const auto [end, error] = std::from_chars(plain.data(), last, number);
  if (error != std::errc{} || !std::isfinite(number)) {
    throw InputError("", fmt::format("'{}' is not a finite number", text));
  }
  if (end != last && *end == ',') {
    throw InputError("",
                     fmt::format("'{}' has a comma; give one value, with a decimal point", text));
  }
  return {number, std::string(trim({end, last}))};
}

/// `unit`, with the prefix that brings `number` of it nearest to `typical`.
std::string likely_unit(double number, std::string_view unit, double typical) {
  std::string best(unit);
  if (number <= 0 || typical <= 0) return best;
  const auto distance = [&](const std::string& own) {
    return std::abs(std::log(number * parse_unit(own).scale / typical));
  };
  for (const std::string_view ladder : {"KiB MiB GiB TiB", "ns us ms s", "MHz GHz", "GB/s TB/s"}) {
    const std::vector<std::string> kin = split(ladder, " ");
    if (std::ranges::count(kin, unit) > 0) best = std::ranges::min(kin, {}, distance);
  }
  return best;
}

}  // namespace

Unit parse_unit(std::string_view text) {
  const auto slash = text.find('/');
  if (slash == std::string_view::npos) return simple_unit(text);
  const Unit above = simple_unit(trim(text.substr(0, slash)));
  const Unit below = simple_unit(trim(text.substr(slash + 1)));
  if (above.dimension == FlopsPerSecond::dimension && below.dimension == time) {
    return {above.scale / below.scale, above.dimension};  // "TFLOPs/s"
  }
  return {above.scale / below.scale, above.dimension + -below.dimension};
}

double parse_number(std::string_view text) {
  const Reading reading = read_number(text);
  for (const Prefix& multiplier : multipliers) {
    if (reading.suffix == multiplier.text) return reading.number * multiplier.scale;
  }
  throw InputError(
      "", fmt::format(
              "'{}' is not a plain number; write it in full and with no unit, such as 8192 or 1e9",
              text));
}

double parse_quantity(std::string_view text, std::string_view example_unit, double typical) {
  const Reading reading = read_number(text);
  if (reading.suffix.empty()) {
    if (reading.number == 0) return 0;
    throw InputError("", fmt::format("'{0}' has no unit; add the one that you mean, as in '{0}{1}'",
                                     text, likely_unit(reading.number, example_unit, typical)));
  }
  Unit unit;
  try {
    unit = parse_unit(reading.suffix);
  } catch (const InputError& error) {
    throw InputError("",
                     fmt::format("{}; this takes a unit such as {}", error.what(), example_unit));
  }
  if (unit.dimension != parse_unit(example_unit).dimension) {
    throw InputError("", fmt::format("'{}' measures the wrong thing; this takes a unit such as {}",
                                     reading.suffix, example_unit));
  }
  return reading.number * unit.scale;
}

std::string exact_text(double value, std::string_view unit) {
  const Unit preferred = parse_unit(unit);
  const double scaled = value / preferred.scale;
  for (const double number : {read_number(fmt::format("{:.12g}", scaled)).number, scaled,
                              std::nextafter(scaled, 0.0), std::nextafter(scaled, HUGE_VAL)}) {
    if (number * preferred.scale == value) return fmt::format("{} {}", number, unit);
  }
  for (const char* base : {"s", "B", "Hz", "W", "J", "B/s", "J/B", "J/FLOP", "FLOP/s"}) {
    if (parse_unit(base).dimension == preferred.dimension) return fmt::format("{} {}", value, base);
  }
  return fmt::format("{} {}", scaled, unit);
}

}  // namespace ridgesim
