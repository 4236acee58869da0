#pragma once

#include "study/sweeper.hpp"

/// A sweep and its points as text that needs no files, for other processes.
namespace ridgesim {

std::string pack_space(const SweepSpace& space);
/// Throws InputError if another release packed it.
SweepSpace unpack_space(const std::string& packed);

std::string pack_summaries(std::span<const Summary> summaries);
std::vector<Summary> unpack_summaries(const std::vector<std::string>& chunks);

}  // namespace ridgesim
