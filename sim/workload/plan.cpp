#include "workload/plan.hpp"

namespace ridgesim {

void declare(const Fields& f, OpenPlan& plan) {
  f.number("tp", plan.tp, 1, 1e5,
           "Tensor-parallel ranks; heads that it does not divide are padded");
  f.number("cp", plan.cp, 1, 1e5, "Context-parallel ranks (training)");
  f.number("pp", plan.pp, 1, 1e4, "Pipeline stages");
  f.number("vpp", plan.vpp, 1, 1e4, "Chunks of layers on each stage (training)");
  f.number("dp", plan.dp, 1, 1e7, "Data-parallel replicas; tp x cp x pp x dp is the chips");
  f.number("ep", plan.ep, 1, 1e6, "Expert-parallel ranks; ep x expert_tp divides tp x cp x dp");
  f.number("expert_tp", plan.expert_tp, 1, 1e5, "Ranks that split each expert");
  f.number("micro_batch", plan.micro_batch, 1, 1e8, "Sequences in one pass of a replica");
  f.number("zero", plan.zero, 0, 3,
           "Shard the optimizer (1), the gradients too (2) or the weights too (3, FSDP)");
  f.number("fsdp_shard", plan.fsdp_shard, 1, 1e7,
           "Ranks that share that sharding; the other data-parallel ranks replicate it");
  f.value("sequence_parallel", plan.sequence_parallel,
          "Tensor ranks split the tokens between products (training)");
  f.choice(
      "recompute", plan.recompute,
      "selective redoes unfused attention, or else norms and activations; full redoes each layer");
  f.choice("schedule", plan.schedule,
           "Order of the pipeline's tasks; 1f1b with vpp above 1 is interleaved");
  f.value("order", plan.order,
          "Placement from the innermost tier out, such as tp-cp-pp-dp; by default the software's");
  f.value("layers", plan.layers,
          "Layers in each of the pp x vpp chunks, such as 15-16-16-14; by default even, with the "
          "ends lightest");
}

OpenPlan pinned(const Plan& p) {
  return {p.tp,
          p.cp,
          p.pp,
          p.vpp,
          p.dp,
          p.ep,
          p.expert_tp,
          p.micro_batch,
          p.zero,
          p.fsdp_shard,
          p.sequence_parallel,
          p.recompute,
          p.schedule,
          p.order,
          p.layers};
}

Plan single_chip_plan() {
  Plan plan;
  plan.tp = plan.cp = plan.pp = plan.vpp = plan.dp = plan.ep = plan.expert_tp = 1;
  plan.micro_batch = plan.fsdp_shard = 1;
  plan.order = "tp-cp-pp-dp";
  return plan;
}

}  // namespace ridgesim
