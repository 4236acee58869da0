#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/field.hpp"
#include "machine/chip.hpp"
#include "machine/tier.hpp"

namespace ridgesim {

enum class LoadKind : std::uint8_t { closed_loop, poisson, offline, trace };
constexpr auto names_of(LoadKind) { return words("closed-loop", "poisson", "offline", "trace"); }

constexpr Count most_requests = 2'000'000;

struct Request {
  Seconds arrival;  ///< In a closed loop it is set as the run goes.
  Count input = 1;
  Count output = 1;
  bool has_prefix = false;
  /// Each names one block of the prompt together with all that comes before it.
  std::vector<Count> blocks = {};
};

/// How a request's replica is chosen.
enum class Router : std::uint8_t { least_loaded, round_robin, cache_aware };
constexpr auto names_of(Router) { return words("least-loaded", "round-robin", "cache-aware"); }

/// Rows such as "0.5 1024 256;", in order of arrival and with the first at time 0. Any further
/// numbers in a row name its blocks, and a row of two has no arrival. Throws InputError.
std::vector<Request> parse_trace(const std::string& text);

bool has_arrivals(std::string_view trace);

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

  /// The mean tokens that one pass gives a sequence.
  [[nodiscard]] double tokens_a_pass() const {
    return acceptance < 1 ? (1 - std::pow(acceptance, real(tokens + 1))) / (1 - acceptance)
                          : real(tokens + 1);
  }
};

/// What a pool of chips does. Where there is one pool, it is that of `decode`.
enum class PoolRole : std::uint8_t { decode, prefill, experts };
constexpr auto names_of(PoolRole) { return words("decode", "prefill", "experts"); }

/// The chip of a pool that does not use the machine's, and the network among such chips.
struct PoolHardware {
  Chip chip;
  Network network;
};

/// Chips that only prefill. The workload's plan then covers the others, which decode.
struct PrefillPool {
  Count chips = 0;  ///< Or `automatic_count`.
  std::optional<Count> tp, pp, ep;
  std::optional<Count> expert_tp = std::nullopt;
  std::optional<PoolHardware> hardware = std::nullopt;
};

/// Chips that hold the decoders' routed experts. The plan then covers those that run the rest.
struct ExpertChips {
  Count chips = 0;
  Count micro_batches = 3;
  std::optional<PoolHardware> hardware = std::nullopt;
};

/// Whether a closed loop's clients start at once, as in a benchmark, or at different points of
/// their answers, as they are once a server has run for long.
enum class Start : std::uint8_t { together, staggered };
constexpr auto names_of(Start) { return words("together", "staggered"); }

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
  double length_ratio = 1;
  double trace_speed = 1;
  Count block_tokens = automatic_count;
  Router router = Router::least_loaded;
  Count failed_requests = 0;
  Start start = Start::together;
  Count max_sequences = 0;  ///< 0 until the job is settled, unless it was given.
  Count stream_tokens = 1;
  Count turns = 1;
  Count conversations = 100;
  std::string cache_tier;
  bool two_batch_overlap = false;
  double expert_spread = 0.7;
  Count redundant_experts = 0;
  ExpertChips experts;

  [[nodiscard]] bool lengths_vary() const {
    return length_spread > 0 || length_ratio < 1 || !trace.empty() || turns > 1;
  }
  [[nodiscard]] LoadKind load_kind() const {
    if (load) return *load;
    if (!trace.empty() && (rate == 0 || has_arrivals(trace))) return LoadKind::trace;
    return rate > 0 ? LoadKind::poisson : LoadKind::closed_loop;
  }
};

void declare(const Fields& fields, ServingJob& serving);
void check(const ServingJob& serving);

}  // namespace ridgesim
