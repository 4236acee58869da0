#pragma once

#include <string>

#include "base/field.hpp"

namespace ridgesim {

/// A process node. The defaults are those of 5 nm.
struct Process {
  std::string kind;
  double transistors_per_mm2 = 138.2e6;
  double sram_mm2_per_mib = 0.435;
  double serdes_mm2 = 0.97;
  double wafer_usd = 16988;
  double defects_per_cm2 = 0.11;
  double switching_energy = 1;
  Hertz nominal_clock{1.8e9};
  Hertz top_clock{3.2e9};
  JoulesPerByte wire_energy{0.1e-12 * 8};
  Seconds wire_delay{0.15e-9};
  Watts leakage{0.03};
};

/// The constants of the area laws. tools/area.py calibrates the defaults on published dies.
struct AreaLaws {
  double mac_factor = 2.22;
  double lane_factor = 3.64;
  double thread_transistors = 83.5e3;
  double tree_share = 0.078;
  double slice_transistors = 1.07e6;
  double track_um = 0.0728;
  double host_mm2 = 73.5;
  double layout_factor = 1;
};

/// Dies under those that compute, which hold the outer caches and all the interfaces.
struct BaseDies {
  Count dies = 0;
  Process process;
};

struct Package {
  double interposer_usd_per_mm2 = 0.35;
  double bond_yield = 0.98;
  double usd_per_w = 0.5;
  double most_mm2 = 8150;
  double most_w_per_mm2 = 2;
};

/// What turns a chip's parts into dies.
struct Silicon {
  Process process;
  Count dies = 1;
  double enabled_share = 1;
  /// These three and `uncore_share` each replace a law with a flat figure, unless they are 0.
  double datapath_factor = 0;
  double sram_factor = 0;
  double control_transistors = 0;
  Bytes registers;
  double uncore_share = 0;
  double package_usd_per_mm2 = 0.25;
  AreaLaws laws = {};
  BaseDies base = {};
  Package package = {};
};

/// What turns the cost of making a chip into what it sells and rents for.
struct Price {
  double markup = 0;
  double rent_markup = 2;
  double margin = 0.7;
};

void declare(const Fields& fields, Silicon& silicon);
void declare(const Fields& fields, Price& price);

}  // namespace ridgesim
