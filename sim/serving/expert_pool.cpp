#include "serving/expert_pool.hpp"

#include "compile/sides.hpp"
#include "execute/stack_memory.hpp"

namespace ridgesim {
namespace {

Plan plan_of_experts(const Simulator& simulator) {
  Plan plan = single_chip_plan();
  plan.dp = plan.ep = simulator.job().serving.experts.chips;
  return plan;
}

}  // namespace

ExpertPool::ExpertPool(Simulator& simulator, const Plan& replicas)
    : experts_(&simulator.of_pool(PoolRole::experts)),
      replicas_(replicas),
      program_(only_experts(experts_->compile(plan_of_experts(simulator)))),
      link_(simulator, PoolRole::experts, replicas.tp * replicas.dp + chips()),
      attention_share_(real(replicas.tp * replicas.dp) /
                       real(replicas.tp * replicas.dp + chips())) {
  for (std::size_t kind = 0; kind < program_.blocks.size(); ++kind) {
    if (program_.blocks[kind]->holdings.experts.size.positive())
      layers_ += program_.stages->counts[kind];
  }
  const Model& model = simulator.model();
  const Precision& types = experts_->precision();
  const double values =
      real(model.top_k * (model.expert_hidden > 0 ? model.expert_hidden : model.hidden));
  const bool narrow = simulator.machine().software.fusion.narrow_exchange;
  token_out_ = Bytes{values * bits(narrow ? types.compute : types.activations) / 8};
  token_back_ = Bytes{values * bits(types.activations) / 8};

  footprint_[MemoryKind::weights] = expert_weights(program_, program_.stages->chunks.front());
  footprint_[MemoryKind::activations] =
      (token_out_ + token_back_) * own_part(real(simulator.job().max_batch_tokens)).decode.count;
  add_stack_memory(*experts_, program_.plan, footprint_);
}

Pass ExpertPool::own_part(double replica_tokens) const {
  return {.decode = {replica_tokens * real(replicas_.dp) / real(chips())}};
}

Cost ExpertPool::join(const PassCost& attention, const Pass& pass, double micro_batches,
                      Occasion occasion) {
  const double tokens = pass.prefill.tokens() + pass.decode.tokens();
  const Pass part = own_part(tokens * pass.routed_share);
  occasion.count *= 1 - attention_share_;
  const PassCost experts = time_pass(*experts_, program_, part, {}, occasion);

  // The side whose chips have more tokens each sets the time of a transfer.
  const double sent = tokens / real(replicas_.tp);
  const double most = std::max(sent, part.decode.count);
  const CollectiveTime out = link_.send(token_out_ * most);
  const CollectiveTime back = link_.send(token_back_ * most);
  const Seconds travel = (out.time + back.time) * layers_;
  const Seconds working = std::max(attention.latency, experts.latency) * micro_batches;
  const Seconds alone = attention.latency + experts.latency;
  const Seconds time = std::max({alone + travel, working, back.time * layers_ * micro_batches});

  Cost cost;
  cost.add(attention.work, micro_batches * attention_share_);
  cost.add(experts.work, micro_batches * (1 - attention_share_));
  cost.send(out.traffic, micro_batches * layers_ * attention_share_ * sent / most);
  cost.send(back.traffic,
            micro_batches * layers_ * (1 - attention_share_) * part.decode.count / most);
  cost.charge(Cause::bubble, Bound::latency, std::max(alone, working) - cost.time());
  cost.charge(Cause::expert_parallel, back.bound(), time - cost.time());
  return cost;
}

}  // namespace ridgesim
