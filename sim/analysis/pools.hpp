#pragma once

#include "analysis/economics.hpp"
#include "execute/simulator.hpp"

/// A machine whose serving pools have different chips.
namespace ridgesim {

/// A pool whose chip is not the machine's.
struct OtherChips {
  PoolRole role = PoolRole::prefill;
  std::string chip;
  Count chips = 0;
  Economics economics;
};

std::vector<OtherChips> other_chips_of(const Machine& machine, const Job& job);

/// The machine's, with the prices of its mean chip, and with whatever stands against any of them.
Economics economics_of_pools(const Machine& machine, const std::vector<OtherChips>& others);

/// Of the whole machine, for what its mean chip does.
Energy energy_of_pools(Simulator& simulator, const Cost& cost);

}  // namespace ridgesim
