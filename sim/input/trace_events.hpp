#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "profile/profile.hpp"

/// Streams a file in Chrome's trace format, as PyTorch's profiler writes it, gzipped or not.
namespace ridgesim {

constexpr std::int64_t largest_profile = 2'000'000'000;  ///< Bytes, unpacked.

struct TraceEvent {
  std::string phase, category, name;
  std::string process, thread;
  double start = 0, duration = 0;
  std::optional<Count> correlation, device, stream;
  OperatorInputs inputs;
};

/// What the file has besides its events.
struct TraceHeader {
  std::map<Count, ProfiledDevice> devices;
  std::optional<Count> rank, ranks;
  bool has_events = false;
};

/// Throws InputError if the file is too large, cut short or not JSON.
TraceHeader read_trace_events(const std::string& path,
                              const std::function<void(const TraceEvent&)>& take);

}  // namespace ridgesim
