#pragma once

#include <functional>

#include "input/entry.hpp"
#include "study/scenario.hpp"

namespace ridgesim {

/// Sets the fields that expanded entries name. Throws InputError with all that is wrong at once.
void apply(const Entries& entries, const std::function<FieldTable()>& table);

/// Gives each problem the place of the entry that it is about, where there is one.
InputError located(const InputError& error, const Entries& entries);

/// Puts the chip's default profile for this kind of job under a machine that names none.
Entries with_default_software(Entries entries, JobKind kind);

Machine make_machine(const Entries& entries);
Workload make_workload(const Entries& entries);

}  // namespace ridgesim
