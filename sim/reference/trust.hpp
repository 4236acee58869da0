#pragma once

#include "study/result.hpp"

namespace ridgesim {

/// Looks up the published error of runs like this one. It labels a result, and changes none.
Trust trust_in(const Machine& machine, const Result& result);

}  // namespace ridgesim
