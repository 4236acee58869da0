#pragma once

#include "input/study_file.hpp"
#include "study/sweeper.hpp"

/// From a case as it was written to its variants and axes. These throw InputError.
namespace ridgesim {

/// Where it is `sampled`, a range with no step is an interval, and not a list of whole steps.
SweepCase case_from(const Entries& machine, const Entries& workload, const CaseText& text,
                    bool sampled);

/// Arguments replace what the case says of the same keys.
void take_arguments(CaseText& text, const Entries& arguments);

/// Whether the value is a list or a range.
bool has_several_values(const Entry& entry);

/// Reads the description that a study names. If it cannot be found, the error has the study's line.
Entries entries_named_by(const Entry& entry, Entries (*reader)(const std::string&));

/// Throws InputError if there are too many machines and workloads to load, all told.
void check_combinations(double count);

}  // namespace ridgesim
