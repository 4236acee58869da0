#pragma once

#include <string>

#include "base/field.hpp"

namespace ridgesim {

/// A process node. The defaults are those of 5 nm.
struct Process {
  std::string kind;
  double transistors_per_mm2 = 138.2e6;
  double sram_mm2_per_mib = 0.41;
  double serdes_mm2 = 0.97;
  double wafer_usd = 16988;
  double defects_per_cm2 = 0.11;
  double switching_energy = 1;
};

/// What turns a chip's parts into dies.
struct Silicon {
  Process process;
  Count dies = 1;
  double enabled_share = 1;
  double datapath_factor = 3;
  double sram_factor = 1.5;
  double control_transistors = 200e6;
  Bytes registers;
  double uncore_share = 0.08;
  double package_usd_per_mm2 = 0.25;
};

/// What turns the cost of making a chip into what it sells and rents for.
struct Price {
  double markup = 20;
  double rent_markup = 2;
};

void declare(const Fields& fields, Silicon& silicon);
void declare(const Fields& fields, Price& price);

}  // namespace ridgesim
