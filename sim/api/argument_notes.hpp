#pragma once

#include <string>
#include <vector>

#include "api/load.hpp"
#include "study/result.hpp"

/// Internal.
namespace ridgesim::api {

/// Notes on the KEY=VALUE arguments of a run: those that cannot have an effect, and numbers that
/// may have been meant as lists. With `try_each`, it also simulates without each of a few
/// arguments, and names those that changed nothing and that no other note names.
std::vector<std::string> argument_notes(const Inputs& inputs, const Result& result, bool try_each);

/// Says which figures were reset by naming a kind of memory, link or process that a machine had.
std::vector<std::string> repeated_kind_notes(const Entries& entries);

}  // namespace ridgesim::api
