#pragma once

#include "study/result.hpp"

namespace ridgesim {

/// Looks up the published error of runs like this one. It labels a result, and changes none.
Trust trust_in(const Machine& machine, const Result& result);

/// A chip's `evidence`, which says that it is inherited if it is a preset's and the chip is not.
std::string evidence_for(const Chip& chip);

}  // namespace ridgesim
