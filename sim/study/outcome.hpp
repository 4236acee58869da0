#pragma once

#include "execute/allotment.hpp"
#include "study/run.hpp"

namespace ridgesim {

/// What one kind of job gives. The rest of a result follows from this in the same way for all.
struct Outcome {
  Cost cost;
  Footprint memory;
  Allotment allotment = {};
  double tokens_per_s = 0;
  std::vector<std::string> warnings = {};

  std::optional<Cost> prefill = std::nullopt;
  std::optional<Cost> decode = std::nullopt;
  std::optional<Seconds> ttft = std::nullopt;
  std::optional<Seconds> tpot = std::nullopt;
  std::optional<double> cache_tokens = std::nullopt;
  std::optional<Goodput> goodput = std::nullopt;
  std::optional<WholeRun> whole_run = std::nullopt;
  std::optional<Serving> serving = std::nullopt;
  std::optional<Request> mean_request = std::nullopt;
  std::optional<Bytes> capacity = std::nullopt;  ///< If the fullest chip may not be the machine's.
};

/// Each has a file of its own name.
Outcome training_job(Simulator& simulator, const Plan& plan, Observer observer);
Outcome batch_job(Simulator& simulator, const Plan& plan, Observer observer);
Outcome serving_job(Simulator& simulator, const Plan& plan, Observer observer,
                    const RunOptions& options);

}  // namespace ridgesim
