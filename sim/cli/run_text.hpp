#pragma once

#include <string>

#include "api/study.hpp"

namespace ridgesim::cli {

/// The whole report of one run.
std::string run_text(const api::Inputs& inputs, const Result& result);

/// The parts of a plan that do anything, such as "tp 8, pp 16, dp 128, micro-batch 1".
std::string plan_text(const Result& result, bool brief);

/// In whole TFLOP/s, or with three digits for a small chip.
std::string teraflops(FlopsPerSecond rate);

}  // namespace ridgesim::cli
