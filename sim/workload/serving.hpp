#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/field.hpp"

namespace ridgesim {

enum class LoadKind : std::uint8_t { closed_loop, poisson, offline, trace };
constexpr auto names_of(LoadKind) { return words("closed-loop", "poisson", "offline", "trace"); }

constexpr Count most_requests = 2'000'000;

struct Request {
  Seconds arrival;  ///< In a closed loop it is set as the run goes.
  Count input = 1;
  Count output = 1;
  bool has_prefix = false;
};

/// Rows such as "0.5 1024 256;", in order of arrival and with the first at time 0. Throws
/// InputError.
std::vector<Request> parse_trace(const std::string& text);

/// A limit of 0 is none.
struct LatencyTarget {
  Seconds ttft;
  Seconds tpot;
  double percentile = 90;

  [[nodiscard]] bool given() const { return ttft.positive() || tpot.positive(); }
};

/// Speculative decoding, with a draft made of a few of the model's own layers and its head.
struct Draft {
  Count tokens = 0;
  double acceptance = 0.7;
  Count layers = 1;
};

/// Chips that only prefill. The workload's plan then covers the others, which decode.
struct PrefillPool {
  Count chips = 0;
  std::optional<Count> tp, pp, ep;
};

/// The keys of a job that only serving uses.
struct ServingJob {
  std::optional<LoadKind> load;
  double rate = 0;
  std::optional<Count> requests;
  Parsed<std::vector<Request>, parse_trace> trace;
  double length_spread = 0;
  Count seed = 1;
  Count prefix_len = 0;
  double prefix_hits = 1;
  LatencyTarget target;
  Draft draft;
  PrefillPool prefill;

  [[nodiscard]] LoadKind load_kind() const {
    if (load) return *load;
    if (!trace.empty()) return LoadKind::trace;
    return rate > 0 ? LoadKind::poisson : LoadKind::closed_loop;
  }
};

void declare(const Fields& fields, ServingJob& serving);
void check(const ServingJob& serving);

}  // namespace ridgesim
