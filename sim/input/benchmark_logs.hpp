#pragma once

#include <optional>
#include <string>

#include "input/csv.hpp"
#include "input/entry.hpp"

namespace ridgesim {

/// The output of nccl-tests or the JSON of vLLM's serving benchmark, as a table of measurements.
/// Nothing if the text is neither. Arguments such as chip=NAME give what a log lacks, and those
/// that do are taken out of `arguments`.
std::optional<Table> read_benchmark_log(const std::string& text, const std::string& file,
                                        Entries& arguments);

/// Internal. Each has a file of its own name.
std::optional<Table> read_nccl_tests(const std::string& text, const std::string& file,
                                     Entries& arguments);
std::optional<Table> read_vllm_benchmark(const std::string& text, const std::string& file,
                                         Entries& arguments);

}  // namespace ridgesim
