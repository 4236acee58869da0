#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planning/engine_estimate.hpp"

/// Estimates for whole deployments, from those of their engines.
namespace ridgesim {

/// So many engines of one kind, and with two pools so many of another that prefill for them.
struct Lineup {
  const EngineEstimate* decoder = nullptr;
  Count engines = 1;
  const EngineEstimate* prefiller = nullptr;
  Count prefill_engines = 0;

  [[nodiscard]] Count prefill_chips() const {
    return prefiller != nullptr ? prefill_engines * prefiller->chips : 0;
  }
  [[nodiscard]] Count chips() const { return engines * decoder->chips + prefill_chips(); }
  [[nodiscard]] Count replicas() const { return engines * decoder->lanes; }
  [[nodiscard]] const std::vector<Pace>& paces() const {
    return prefiller != nullptr ? decoder->decoding : decoder->alone;
  }
  bool operator==(const Lineup&) const = default;
};

struct LoadEstimate : Pace {
  double requests_per_s = 0;
  double clients = 0;
  bool sustained = true;  ///< The prefill pool keeps up.
};

/// With so many sequences in each decoding lane, for answers of `output` tokens.
LoadEstimate estimate_load(const Lineup& lineup, double sequences, double output);

/// The highest load, of a sequence or more in each lane, that is within the target.
std::optional<LoadEstimate> highest_estimate(const Lineup& lineup, const LatencyTarget& target,
                                             double output);

/// The ways to fill exactly so many chips with these two kinds of engine that come near to
/// balancing the pools at some load.
std::vector<Lineup> balanced_lineups(const EngineEstimate& decoder, const EngineEstimate& prefiller,
                                     Count chips, double output);

/// The fewest engines of the lineup's kinds that carry random arrivals at this rate.
std::optional<Lineup> sized_for(Lineup lineup, double rate, const LatencyTarget& target,
                                double output);

}  // namespace ridgesim
