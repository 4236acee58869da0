#pragma once

#include <string>

#include "api/study.hpp"
#include "api/sweep.hpp"

namespace ridgesim::cli {

/// Such as "1.2 s to 1.7 s", or "-" if the metric has no interval.
std::string range_text(const Intervals& intervals, IntervalMetric metric);

/// The sentence that follows a headline.
std::string interval_text(const Result& result);
std::string interval_text(const Comparison& comparison);

/// A sentence, with a space before it, if a point meets a constraint and its interval does not.
std::string doubt_about(const Constraint& constraint, const Summary& point);

}  // namespace ridgesim::cli
