#pragma once

#include "base/quantity.hpp"

/// The parts of a software profile that shape the operator graph.
namespace ridgesim {

struct Fusion {
  bool attention = true;
  bool residual = true;
  bool activation = true;
  bool rope = true;
  bool loss = true;
  bool cast = true;
  bool accumulation = true;
  bool routing = true;
  double glue = 0;
};

struct Overlap {
  bool tensor = true;
  bool context = true;
  bool expert = true;
  bool pipeline = true;
  bool data = true;
  Count chunks = 8;
  double core_share = 0;
};

}  // namespace ridgesim
