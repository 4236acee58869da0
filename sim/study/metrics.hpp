#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace ridgesim {

struct Result;

enum class MetricUnit : std::uint8_t {
  number,
  share,  ///< From 0 to 1.
  per_s,  ///< Tokens or requests a second.
  seconds,
  watts,
  joules,
  bytes,
  bytes_per_s,
  flops,
  flops_per_s,
  usd,
  mm2
};

/// The jobs that have a metric.
enum class AppliesTo : std::uint8_t {
  every_job,
  inference,  ///< A static batch, or serving.
  serving,
  serving_to_target,  ///< Serving with a latency target.
  training,
  whole_training  ///< Training with a count of tokens to get through.
};

/// What a metric rests on, and so which errors of a prediction it has.
enum class Basis : std::uint8_t {
  speed,
  power,
  energy,   ///< Both of those.
  sizes,    ///< Counts of the work, or peaks.
  machine,  ///< Its description alone, so that it is known without a simulation.
};

/// One scalar of a result. JSON keys and database columns both come from this table.
struct Metric {
  std::string_view key;
  std::string_view help;
  std::optional<double> (*read)(const Result&);
  MetricUnit unit = MetricUnit::number;
  AppliesTo jobs = AppliesTo::every_job;
  Basis basis = Basis::speed;
};

std::span<const Metric> metrics();

}  // namespace ridgesim
