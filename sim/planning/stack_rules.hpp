#pragma once

#include <string>
#include <vector>

#include "machine/software.hpp"
#include "workload/job.hpp"
#include "workload/model.hpp"
#include "workload/plan.hpp"

namespace ridgesim {

/// Drops the plans that the stack would refuse. A rule that every plan breaks was broken on
/// purpose, and drops none.
void keep_accepted(std::vector<Plan>& plans, const Software& software, const Model& model,
                   const Job& job, PoolRole role);

/// Key and value heads need no padding if they are divided among the ranks, or copied to equally
/// many each.
bool pads_heads(const Plan& plan, const Model& model);

/// Why the stack would not serve under this plan, or nothing.
std::string serving_objection(const Plan& plan, const Software& software, const ServingJob& job,
                              PoolRole role);

/// What the stack would refuse in a plan, or do otherwise than its profile says.
std::vector<std::string> objections(const Plan& plan, const Software& software, const Model& model,
                                    bool training);

}  // namespace ridgesim
