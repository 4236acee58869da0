#include "planning/stack_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compile/compiler.hpp"

namespace ridgesim {
namespace {

bool shards_stages(const Plan& plan) { return plan.pp > 1 && plan.zero > 1; }

}  // namespace

bool pads_heads(const Plan& plan, const Model& model) {
  const Count shared = model.kv_head_count();
  return model.heads % plan.tp != 0 || (model.latent.kv_rank == 0 && shared > 0 &&
                                        shared % plan.tp != 0 && plan.tp % shared != 0);
}

std::string serving_objection(const Plan& plan, const Software& software, const ServingJob& job,
                              PoolRole role) {
  const PlanRules& accepts = software.accepts;
  if (!accepts.split_experts && plan.ep > 1 && (plan.expert_tp > 1 || plan.ep % plan.tp != 0))
    return "spreads the experts over all of an engine's ranks or over none";
  if (!accepts.split_attention && exchanges_tokens(plan) && plan.tp > 1)
    return "gives each rank its own requests where replicas share experts, so tp must be 1";
  if (!accepts.pipelined_draft && plan.pp > 1 && job.draft.tokens > 0)
    return "has no speculative decoding in a pipeline";
  if (!accepts.pipelined_decoder && plan.pp > 1 && role == PoolRole::decode &&
      job.prefill.chips != 0)
    return "cannot hand a cache from a prefill pool to a pipeline";
  return "";
}

void keep_accepted(std::vector<Plan>& plans, const Software& software, const Model& model,
                   const Job& job, PoolRole role) {
  const auto drop = [&](const auto& breaks) {
    if (!std::ranges::all_of(plans, breaks)) std::erase_if(plans, breaks);
  };
  if (!software.accepts.padded_heads)
    drop([&](const Plan& plan) { return pads_heads(plan, model); });
  if (!software.accepts.sharded_stages) drop(shards_stages);
  if (job.serves())
    drop([&](const Plan& plan) {
      return !serving_objection(plan, software, job.serving, role).empty();
    });
}

std::vector<std::string> objections(const Plan& plan, const Software& software, const Model& model,
                                    bool training) {
  std::vector<std::string> found;
  if (!software.accepts.padded_heads && model.heads % plan.tp == 0 && pads_heads(plan, model))
    found.push_back(
        fmt::format("{} refuses tp {} for {} key and value heads; it is simulated with them padded",
                    software.name, plan.tp, model.kv_head_count()));
  if (!software.accepts.sharded_stages && shards_stages(plan))
    found.push_back(fmt::format(
        "{} shards only the optimizer of a pipeline (zero 1); zero {} is simulated all the same",
        software.name, plan.zero));
  if (plan.ep > 1 && software.overlap.expert &&
      !overlap_under(plan, software.overlap, training).expert)
    found.push_back(
        fmt::format("{} cannot overlap token exchanges under full recompute, or in a pipeline that "
                    "is not interleaved, so software.overlap.expert has no effect",
                    software.name));
  return found;
}

}  // namespace ridgesim
