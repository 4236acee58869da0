#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

namespace ridgesim {

using Count = std::int64_t;

/// Exponents of the base units. Bytes, FLOPs and cycles are dimensions of their own, so that a
/// bandwidth cannot stand in for a clock.
struct Dimension {
  int seconds = 0;
  int bytes = 0;
  int flops = 0;
  int cycles = 0;
  int joules = 0;

  friend constexpr bool operator==(const Dimension&, const Dimension&) = default;
  friend constexpr Dimension operator+(Dimension a, Dimension b) {
    return {a.seconds + b.seconds, a.bytes + b.bytes, a.flops + b.flops, a.cycles + b.cycles,
            a.joules + b.joules};
  }
  friend constexpr Dimension operator-(Dimension a) {
    return {-a.seconds, -a.bytes, -a.flops, -a.cycles, -a.joules};
  }
};

/// A value in base units whose dimension the compiler checks.
template <Dimension D>
struct Quantity {
  static constexpr Dimension dimension = D;
  double value = 0;

  constexpr Quantity() = default;
  constexpr explicit Quantity(double base_units) : value(base_units) {}

  friend constexpr auto operator<=>(Quantity, Quantity) = default;
  friend constexpr bool operator<(Quantity a, Quantity b) { return a.value < b.value; }
  friend constexpr Quantity operator+(Quantity a, Quantity b) {
    return Quantity{a.value + b.value};
  }
  friend constexpr Quantity operator-(Quantity a, Quantity b) {
    return Quantity{a.value - b.value};
  }
  friend constexpr Quantity operator*(Quantity a, double b) { return Quantity{a.value * b}; }
  friend constexpr Quantity operator*(double a, Quantity b) { return Quantity{a * b.value}; }
  friend constexpr Quantity operator/(Quantity a, double b) { return Quantity{a.value / b}; }
  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
  constexpr Quantity& operator*=(double factor) { return *this = *this * factor; }
  [[nodiscard]] constexpr bool positive() const { return value > 0; }
};

/// A plain double where the dimensions have cancelled.
template <Dimension D>
constexpr auto make_quantity(double value) {
  if constexpr (D == Dimension{}) {
    return value;
  } else {
    return Quantity<D>{value};
  }
}

template <Dimension A, Dimension B>
constexpr auto operator*(Quantity<A> a, Quantity<B> b) {
  return make_quantity<A + B>(a.value * b.value);
}

template <Dimension A, Dimension B>
constexpr auto operator/(Quantity<A> a, Quantity<B> b) {
  return make_quantity<A + -B>(a.value / b.value);
}

using Seconds = Quantity<Dimension{.seconds = 1}>;
using Bytes = Quantity<Dimension{.bytes = 1}>;
using Flops = Quantity<Dimension{.flops = 1}>;
using Cycles = Quantity<Dimension{.cycles = 1}>;
using Joules = Quantity<Dimension{.joules = 1}>;
using Hertz = decltype(Cycles{} / Seconds{1});
using Watts = decltype(Joules{} / Seconds{1});
using BytesPerSecond = decltype(Bytes{} / Seconds{1});
using BytesPerCycle = decltype(Bytes{} / Cycles{1});
using FlopsPerSecond = decltype(Flops{} / Seconds{1});
using FlopsPerCycle = decltype(Flops{} / Cycles{1});
using FlopsPerByte = decltype(Flops{} / Bytes{1});
using JoulesPerByte = decltype(Joules{} / Bytes{1});
using JoulesPerFlop = decltype(Joules{} / Flops{1});

constexpr Seconds microseconds(double count) { return Seconds{count * 1e-6}; }
constexpr Bytes kibibytes(double count) { return Bytes{count * 1024}; }
constexpr Bytes gibibytes(double count) { return Bytes{count * 1024 * 1024 * 1024}; }

/// Products of counts can pass 2^63, so models multiply them as doubles.
constexpr double real(Count count) { return static_cast<double>(count); }
constexpr Count ceil_div(Count a, Count b) { return (a + b - 1) / b; }
inline double round_up(double value, double multiple) {
  return std::ceil(value / multiple) * multiple;
}

}  // namespace ridgesim
