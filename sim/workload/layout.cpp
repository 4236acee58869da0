#include "workload/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "base/units.hpp"

namespace ridgesim {
namespace {

/// Adds an axis outside those that a group has, joining it to the last if they are adjacent.
void extend(Group& group, Group::Axis axis) {
  if (axis.count == 1) return;
  Group::Axis& last = group.outer.count > 1 ? group.outer : group.inner;
  if (last.count == 1) {
    last = axis;
  } else if (last.count * last.stride == axis.stride) {
    last.count *= axis.count;
  } else {
    group.outer = axis;
  }
}

/// `count` of a group's ranks, taking every `skip`th.
Group slice(const Group& pool, Count skip, Count count) {
  Group group;
  const Count inner = skip < pool.inner.count ? std::gcd(count, pool.inner.count / skip) : 1;
  extend(group, {inner, pool.inner.stride * skip});
  const Count outer_stride =
      pool.outer.count > 1 ? pool.outer.stride : pool.inner.stride * pool.inner.count;
  extend(group,
         {count / inner, outer_stride * std::max<Count>(1, skip * inner / pool.inner.count)});
  return group;
}

Replicas replicas_of(const Group& all, Count shards) {
  return {slice(all, 1, shards), slice(all, shards, all.ranks() / shards), all};
}

std::vector<std::string> order_of(const Plan& plan) {
  std::vector<std::string> order = split(lower(plan.order), "-, ");
  const std::vector<std::string> axes{"tp", "cp", "pp", "dp"};
  std::erase(order, "ep");  // Experts always lie on neighbouring ranks of a stage.
  if (!std::is_permutation(order.begin(), order.end(), axes.begin(), axes.end())) {
    throw InputError(
        "plan.order",
        fmt::format("'{}' must name tp, cp, pp and dp once each, such as tp-cp-pp-dp", plan.order));
  }
  return order;
}

template <class... Args>
Problem problem(const char* key, fmt::format_string<Args...> format, Args&&... args) {
  return {{}, key, fmt::format(format, std::forward<Args>(args)...)};
}

std::optional<Problem> expert_problem(const Model& model, const Job& job, const Plan& p) {
  if (model.experts == 0 && p.ep * p.expert_tp > 1) {
    return problem(p.ep > 1 ? "plan.ep" : "plan.expert_tp",
                   "the model has no experts; leave it out");
  }
  // In inference, the ranks that would be short of an expert hold copies of others.
  if (model.experts % p.ep != 0 && (job.kind == JobKind::train || p.ep > model.experts) && p.ep > 1)
    return problem("plan.ep", "{} must divide model.experts ({})", p.ep, model.experts);
  if (p.tp * p.cp * p.dp % (p.ep * p.expert_tp) != 0) {
    return problem("plan.ep", "ep x expert_tp ({} x {}) must divide tp x cp x dp ({})", p.ep,
                   p.expert_tp, p.tp * p.cp * p.dp);
  }
  return std::nullopt;
}

std::optional<Problem> training_problem(const Model& model, const Job& job, const Plan& p) {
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
  if (job.frozen_layers > model.depth()) {
    return problem("job.frozen_layers", "{} is more than the model's {} layers; lower it",
                   job.frozen_layers, model.depth());
  }
  return std::nullopt;
}

std::optional<Problem> inference_problem(const Plan& p) {
  const char* key = nullptr;
  if (p.cp > 1) key = "plan.cp";
  if (p.vpp > 1) key = "plan.vpp";
  if (p.zero > 0) key = "plan.zero";
  if (p.recompute != Recompute::none) key = "plan.recompute";
  if (key != nullptr)
    return problem(key, "applies to training only; leave it out or set job.kind=train");
  return std::nullopt;
}

}  // namespace

Groups groups_of(const Plan& plan) {
  Groups groups;
  Group data;
  Group stage;
  Count stride = 1;
  for (const std::string& name : order_of(plan)) {
    const Count count = name == "tp"   ? plan.tp
                        : name == "cp" ? plan.cp
                        : name == "pp" ? plan.pp
                                       : plan.dp;
    const Group::Axis axis{count, stride};
    if (name == "tp") extend(groups.tensor, axis);
    if (name == "cp") extend(groups.context, axis);
    if (name == "cp" || name == "dp") extend(data, axis);
    extend(name == "pp" ? groups.pipeline : stage, axis);
    stride *= count;
  }
  const Count expert_ranks = plan.ep * plan.expert_tp;
  groups.expert_tensor = slice(stage, 1, plan.expert_tp);
  groups.expert = slice(stage, plan.expert_tp, plan.ep);
  groups.dense = replicas_of(data, plan.fsdp_shard);
  const Group expert_data = slice(stage, expert_ranks, stage.ranks() / expert_ranks);
  const Count copies = std::gcd(groups.dense.copies.ranks(), expert_data.ranks());
  groups.experts = replicas_of(expert_data, expert_data.ranks() / copies);
  return groups;
}

std::vector<Count> chunk_layers(const Model& model, const Plan& plan) {
  const Count chunks = plan.pp * plan.vpp;
  std::vector<Count> layers;
  for (const std::string& piece : split(plan.layers, "-, ")) {
    if (piece.size() > 5 || piece.find_first_not_of("0123456789") != std::string::npos) {
      throw InputError(
          "plan.layers",
          fmt::format("'{}' is not a count of layers; write the list like 15-16-16-14", piece));
    }
    layers.push_back(std::stoll(piece));
  }
  if (!layers.empty()) return layers;
  // The first and last chunks also hold the embedding and the head, so they get an extra layer
  // last.
  layers.assign(static_cast<std::size_t>(chunks), model.depth() / chunks);
  const Count extra = model.depth() % chunks;
  const Count first = extra == chunks - 1 ? 0 : 1;
  for (Count i = 0; i < extra; ++i) ++layers[static_cast<std::size_t>(first + i)];
  return layers;
}

std::optional<Problem> plan_problem(const Model& model, const Job& job, const Plan& p,
                                    Count chips) {
  for (const auto& [key, ranks] :
       {std::pair("plan.tp", p.tp), {"plan.cp", p.cp}, {"plan.pp", p.pp}}) {
    if (chips % ranks != 0) return problem(key, "{} must divide the chips ({})", ranks, chips);
  }
  if (real(p.tp) * real(p.cp) * real(p.pp) * real(p.dp) != real(chips)) {
    return problem("plan", "tp x cp x pp x dp ({} x {} x {} x {}) must equal the chips ({})", p.tp,
                   p.cp, p.pp, p.dp, chips);
  }
  if (p.pp * p.vpp > model.depth() + 2) {
    return problem("plan.pp",
                   "pp x vpp ({} x {}) is more than the {} layers, the embedding and the head can "
                   "fill; lower it",
                   p.pp, p.vpp, model.depth());
  }
  if (!p.layers.empty()) {
    const std::vector<Count> layers = chunk_layers(model, p);
    if (std::ssize(layers) != p.pp * p.vpp ||
        std::reduce(layers.begin(), layers.end()) != model.depth()) {
      return problem("plan.layers", "must list pp x vpp ({}) counts that add up to {}",
                     p.pp * p.vpp, model.depth());
    }
  }
  if (auto found = expert_problem(model, job, p)) return found;
  return job.kind == JobKind::train ? training_problem(model, job, p) : inference_problem(p);
}

}  // namespace ridgesim
