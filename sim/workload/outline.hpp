#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "workload/job.hpp"
#include "workload/plan.hpp"

namespace ridgesim {

/// Where a graph comes from: the keys of `model`, `graph.blocks` or `graph.operators`.
enum class FrontEnd : std::uint8_t { model, imported, listed };

/// What a plan must know of a model, whichever front end gave it.
struct Outline {
  FrontEnd front_end = FrontEnd::model;
  Count depth = 0;  ///< Blocks that a pipeline shares out.
  /// Query heads. In an imported graph, the most ranks that divide every attention's heads.
  Count heads = 0;
  Count experts = 0;
  /// Why tensor ranks cannot share the work, if they cannot.
  std::string indivisible = {};
  /// The blocks before and after those, which go with the first stage and the last.
  Count leading = 1;
  Count trailing = 1;
};

/// Why a plan cannot work, if it cannot: which number must divide which.
std::optional<Problem> plan_problem(const Outline& outline, const Job& job, const Plan& plan,
                                    Count chips);

}  // namespace ridgesim
