#include "workload/ranks.hpp"

#include <algorithm>
#include <numeric>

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

}  // namespace

Groups groups_of(const Plan& plan) {
  Groups groups;
  Group data;
  Group stage;
  Count stride = 1;
  const EnumMap<RankAxis, Count> counts{{plan.tp, plan.cp, plan.pp, plan.dp}};
  for (const RankAxis name : plan.order.value()) {
    const Group::Axis axis{counts[name], stride};
    if (name == RankAxis::tp) extend(groups.tensor, axis);
    if (name == RankAxis::cp) extend(groups.context, axis);
    if (name == RankAxis::cp || name == RankAxis::dp) extend(data, axis);
    extend(name == RankAxis::pp ? groups.pipeline : stage, axis);
    stride *= counts[name];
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

std::vector<Count> chunk_layers(Count depth, const Plan& plan) {
  if (!plan.layers.value().empty()) return plan.layers.value();
  // The first and last chunks also hold the embedding and the head, so they get an extra layer
  // last.
  const Count chunks = plan.pp * plan.vpp;
  std::vector<Count> layers(static_cast<std::size_t>(chunks), depth / chunks);
  const Count extra = depth % chunks;
  const Count first = extra == chunks - 1 ? 0 : 1;
  for (Count i = 0; i < extra; ++i) ++layers[static_cast<std::size_t>(first + i)];
  return layers;
}

}  // namespace ridgesim
