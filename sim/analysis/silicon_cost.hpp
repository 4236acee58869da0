#pragma once

#include <string_view>

#include "machine/machine.hpp"

namespace ridgesim {

enum class AreaPart : std::uint8_t {
  tensor,
  vector,
  sram,
  control,
  cache,
  memory_interface,
  links,
  uncore
};
constexpr auto names_of(AreaPart) {
  return words("tensor", "vector", "sram", "control", "cache", "memory_interface", "links",
               "uncore");
}

constexpr double reticle_mm2 = 858;

/// One chip's logic dies and memory, from its parts.
struct SiliconCost {
  EnumMap<AreaPart, double> area_mm2;
  Count dies = 1;
  double yield = 0;
  double dies_usd = 0;
  double memory_usd = 0;
  double package_usd = 0;

  [[nodiscard]] double die_mm2() const { return area_mm2.sum() / real(dies); }
  [[nodiscard]] double total_usd() const { return dies_usd + memory_usd + package_usd; }
};

SiliconCost silicon_cost(const Machine& machine);

/// The figures of the US export rule ECCN 3A090, as secondary sources give it. Not legal advice.
struct ExportFigures {
  double tpp =
      0;  ///< Dense tera-operations a second times their bits, in the type that gives most.
  double performance_density = 0;
  BytesPerSecond io;  ///< Both ways together.
  bool controlled_2022 = false;
  std::string_view class_2023;   ///< "3A090.a", "3A090.b" or "none", for a data-centre part.
  bool reviewable_2026 = false;  ///< Under the limits for case-by-case licences.
};

ExportFigures export_figures(const Machine& machine, double area_mm2);

}  // namespace ridgesim
