#include "workload/outline.hpp"

#include <fmt/format.h>

#include <numeric>

namespace ridgesim {
namespace {

template <class... Args>
Problem problem(const char* key, fmt::format_string<Args...> format, Args&&... args) {
  return {{}, key, fmt::format(format, std::forward<Args>(args)...)};
}

std::optional<Problem> pipeline_problem(const Outline& outline, const Plan& p) {
  if (p.pp * p.vpp > outline.depth + 2) {
    if (outline.front_end == FrontEnd::imported)
      return problem("plan.pp",
                     "pp x vpp ({} x {}) is more than the graph's {} blocks, between which a "
                     "pipeline is cut; lower it",
                     p.pp, p.vpp, outline.depth + 2);
    return problem("plan.pp",
                   "pp x vpp ({} x {}) is more than the {} layers, the embedding and the head can "
                   "fill; lower it",
                   p.pp, p.vpp, outline.depth);
  }
  const std::vector<Count>& layers = p.layers.value();
  if (p.layers.empty()) return std::nullopt;
  if (std::ssize(layers) != p.pp * p.vpp ||
      std::reduce(layers.begin(), layers.end()) != outline.depth) {
    return problem("plan.layers", "must list pp x vpp ({}) counts that add up to {}", p.pp * p.vpp,
                   outline.depth);
  }
  return std::nullopt;
}

std::optional<Problem> sharding_problem(const Outline& outline, const Plan& p) {
  if (outline.front_end == FrontEnd::model) {
    const Count heads = ceil_div(outline.heads, p.tp);
    if (p.cp_method == ContextMethod::all_to_all && heads % p.cp != 0)
      return problem("plan.cp",
                     "{} must divide a tensor rank's {} heads for an all-to-all; lower it, or set "
                     "plan.cp_method=ring",
                     p.cp, heads);
    return std::nullopt;
  }
  if (p.cp > 1)
    return problem(
        "plan.cp",
        "an imported graph does not say which axes hold a sequence; use plan.tp, plan.pp "
        "or plan.dp");
  if (p.tp > 1 && !outline.indivisible.empty())
    return problem("plan.tp", "{}; use plan.dp or plan.pp", outline.indivisible);
  if (outline.heads % p.tp != 0)
    return problem("plan.tp", "{} must divide the heads of every attention, so it must divide {}",
                   p.tp, outline.heads);
  return std::nullopt;
}

std::optional<Problem> expert_problem(const Outline& outline, const Job& job, const Plan& p) {
  if (outline.experts == 0 && p.ep * p.expert_tp > 1) {
    return problem(p.ep > 1 ? "plan.ep" : "plan.expert_tp", "{}; leave it out",
                   outline.front_end == FrontEnd::imported
                       ? "expert parallelism needs a `model`, and this is an imported graph"
                       : "the model has no experts");
  }
  // In inference, the ranks that would be short of an expert hold copies of others.
  if (outline.experts % p.ep != 0 && (job.trains() || p.ep > outline.experts) && p.ep > 1)
    return problem("plan.ep", "{} must divide model.experts ({})", p.ep, outline.experts);
  if (p.tp * p.cp * p.dp % (p.ep * p.expert_tp) != 0) {
    return problem("plan.ep", "ep x expert_tp ({} x {}) must divide tp x cp x dp ({})", p.ep,
                   p.expert_tp, p.tp * p.cp * p.dp);
  }
  return std::nullopt;
}

std::optional<Problem> dual_pipe_problem(const Plan& p, Count micro_batches) {
  if (p.pp % 2 != 0)
    return problem("plan.schedule", "dualpipe pairs the stages; give an even plan.pp, not {}",
                   p.pp);
  if (p.vpp > 1)
    return problem("plan.vpp", "dualpipe has its own two chunks a stage; leave it out");
  if (micro_batches % 2 != 0 || micro_batches < 2 * p.pp)
    return problem("plan.schedule",
                   "dualpipe needs an even count of micro-batches, at least 2 x pp ({}), and a "
                   "replica has {}; raise job.batch or lower plan.pp",
                   2 * p.pp, micro_batches);
  return std::nullopt;
}

std::optional<Problem> training_problem(const Outline& outline, const Job& job, const Plan& p) {
  const Count batch = job.batch.value_or(1);
  if (batch % (p.dp * p.micro_batch) != 0) {
    return problem("job.batch", "dp x micro_batch ({} x {}) must divide the batch ({})", p.dp,
                   p.micro_batch, batch);
  }
  if (job.seq_len % p.cp != 0)
    return problem("plan.cp", "{} must divide job.seq_len ({})", p.cp, job.seq_len);
  if (p.dp * p.cp % p.fsdp_shard != 0)
    return problem("plan.fsdp_shard", "{} must divide dp x cp ({})", p.fsdp_shard, p.dp * p.cp);
  if (p.vpp > 1 && p.pp == 1)
    return problem("plan.vpp", "{} chunks a stage need a pipeline; raise plan.pp or set it to 1",
                   p.vpp);
  if (job.frozen_layers > std::max<Count>(0, outline.depth)) {
    return problem("job.frozen_layers", "{} is more than the model's {} layers; lower it",
                   job.frozen_layers, outline.depth);
  }
  if (!p.recompute_operators.empty() && p.recompute != Recompute::selective)
    return problem("plan.recompute_operators",
                   "says what selective recompute redoes; set plan.recompute=selective, or leave "
                   "one out");
  if (p.recompute_layers > 0 && p.recompute == Recompute::none)
    return problem("plan.recompute_layers",
                   "needs something to recompute; set plan.recompute=full, or leave one out");
  if (p.schedule != Schedule::dual_pipe) return std::nullopt;
  return dual_pipe_problem(p, batch / (p.dp * p.micro_batch));
}

std::optional<Problem> inference_problem(const Plan& p) {
  const char* key = nullptr;
  if (p.vpp > 1) key = "plan.vpp";
  if (p.zero > 0) key = "plan.zero";
  if (p.recompute != Recompute::none) key = "plan.recompute";
  if (!p.recompute_operators.empty()) key = "plan.recompute_operators";
  if (p.recompute_layers > 0) key = "plan.recompute_layers";
  if (p.schedule == Schedule::dual_pipe) key = "plan.schedule";
  if (key != nullptr)
    return problem(key, "applies to training only; leave it out or set job.kind=train");
  return std::nullopt;
}

}  // namespace

std::optional<Problem> plan_problem(const Outline& outline, const Job& job, const Plan& p,
                                    Count chips) {
  for (const auto& [key, ranks] :
       {std::pair("plan.tp", p.tp), {"plan.cp", p.cp}, {"plan.pp", p.pp}}) {
    if (chips % ranks != 0) return problem(key, "{} must divide the chips ({})", ranks, chips);
  }
  if (real(p.tp) * real(p.cp) * real(p.pp) * real(p.dp) != real(chips)) {
    return problem("plan", "tp x cp x pp x dp ({} x {} x {} x {}) must equal the chips ({})", p.tp,
                   p.cp, p.pp, p.dp, chips);
  }
  if (auto found = pipeline_problem(outline, p)) return found;
  if (auto found = sharding_problem(outline, p)) return found;
  if (auto found = expert_problem(outline, job, p)) return found;
  return job.trains() ? training_problem(outline, job, p) : inference_problem(p);
}

}  // namespace ridgesim
