#pragma once

#include "study/compare.hpp"
#include "study/evidence.hpp"

/// Intervals for whole runs. They are worked out from finished results, and change none.
namespace ridgesim {

/// Of the run's time and its throughput.
Subject subject_of(const Result& result);

Intervals intervals_of(const Evidence& evidence, const Scenario& scenario, const Result& result);

/// A chip's mean power cannot pass its limit, where it has one.
Interval chip_power_interval(Watts predicted, Watts limit, double width);

/// To either side of the ratio of a figure in two runs, in the logarithm. Errors that the runs
/// share have cancelled. It is 0 for a figure that is not timed.
double ratio_width(const Evidence& evidence, Basis basis, const Scenario& a, const Result& of_a,
                   const Scenario& b, const Result& of_b);

/// Absent if the comparison has no ratio.
std::optional<RatioIntervals> intervals_of(const Evidence& evidence, const Scenario& a,
                                           const Scenario& b, const Comparison& comparison);

}  // namespace ridgesim
