#pragma once

#include <string>

#include "api/study.hpp"

namespace ridgesim::cli {

/// The whole report of one run.
std::string run_text(const api::Inputs& inputs, const Result& result, bool full = true);

/// Its chips, with those of any pool that has others, and its software.
std::string machine_text(const Machine& machine, const Result& result);

/// The parts of a plan that do anything, such as "tp 8, pp 16, dp 128, micro-batch 1".
std::string plan_text(const Result& result, bool brief);

std::string plan_text(const Plan& plan, JobKind kind, bool brief);

/// Parts of the report, each of which is empty where it does not apply.
std::string load_text(const Result& result);
std::string serving_text(const Result& result, bool full);
/// Unless it is `full`, only the few that buy the most.
std::string sensitivity_text(const Result& result, bool full);
std::string energy_text(const Result& result);
/// Area, cost and export figures of one chip.
std::string economics_text(const Machine& machine);

std::string dollars(double usd);

/// In whole TFLOP/s, or with three digits for a small chip.
std::string teraflops(FlopsPerSecond rate);

}  // namespace ridgesim::cli
