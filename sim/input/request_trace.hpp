#pragma once

#include <filesystem>
#include <string>

#include "base/quantity.hpp"

namespace ridgesim {

struct RequestTrace {
  std::string rows;  ///< The value of `job.trace`, so that a description holds them itself.
  Count failed = 0;  ///< Rows with no tokens in or none out, which are left out.
};

/// `value` is the path of a CSV or JSON lines file, from `folder`, or the lines of one. Throws
/// InputError.
RequestTrace read_request_trace(const std::string& value, const std::filesystem::path& folder = {});

/// Whether a value of `job.trace` is rows, and not a file's name.
inline bool holds_requests(const std::string& value) {
  return value.empty() || value.find_first_not_of("0123456789.e+- ;\n") == std::string::npos;
}

}  // namespace ridgesim
