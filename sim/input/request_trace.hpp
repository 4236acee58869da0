#pragma once

#include <filesystem>
#include <string>

namespace ridgesim {

/// A CSV file of requests as the value of `job.trace`, so that a description holds them itself.
std::string read_request_trace(const std::filesystem::path& path);

/// Whether a value of `job.trace` is rows, and not a file's name.
inline bool holds_requests(const std::string& value) {
  return value.empty() || value.find_first_not_of("0123456789.e+- ;\n") == std::string::npos;
}

}  // namespace ridgesim
