#include <algorithm>

#include "workload/block_builder.hpp"
#include "workload/composite.hpp"

namespace ridgesim {

void BlockBuilder::activation(const VectorOp& op) {
  if (op.kind != VectorKind::swiglu || s_.fusion.activation) {
    vector("activation", op.kind, op.rows, op.cols, op.kind == VectorKind::swiglu ? 2 : 1, true);
    return;
  }
  vector("activation", VectorKind::gelu, op.rows, op.cols, 1, true);
  vector("gate", VectorKind::swiglu, op.rows, op.cols, 2, true);
}

void BlockBuilder::mlp(std::string_view up, std::string_view down, Count width, bool gathers,
                       bool reduces) {
  const bool gated = model_.mlp == Mlp::swiglu;
  const double matrices = gated ? 2 : 1;
  project({up, hidden_, matrices * real(width), hidden_, matrices * shard(width),
           gathers ? Cut::columns : Cut::none, 0, true, !gathers});
  activation({gated ? VectorKind::swiglu : VectorKind::gelu, tokens_, shard(width)});
  project({down, real(width), hidden_, shard(width), hidden_, reduces ? Cut::rows : Cut::none, 0,
           true, false, rebuilds_activation()});
}

// The ep x expert_tp ranks that hold one copy of the experts pool their tokens. Where those ranks
// are exactly a tensor group that already has every token, nothing need be exchanged: each runs its
// experts, and the sums meet in one all-reduce.
void BlockBuilder::experts() {
  const Plan& plan = s_.plan;
  const double all_experts = real(model_.experts);
  const double top_k = real(model_.top_k);
  const double ep = real(plan.ep);
  const double pooled = tokens_ / tp_ * ep * real(plan.expert_tp);
  const bool in_place = !plan.sequence_parallel && plan.ep * plan.expert_tp == plan.tp;
  const double routed = in_place ? tokens_ : tokens_ / tp_;
  const double skew = std::min(s_.job.expert_imbalance, ep);
  const double held = std::ceil(all_experts / ep);
  const bool balanced = s_.job.routing == Routing::balanced;

  ExpertLoad load;
  load.tokens = std::max(1.0, routed);
  load.rows = std::max(1.0, pooled * top_k / ep * skew);
  const double touched = balanced ? std::min(all_experts, pooled * top_k)
                                  : touched_experts(all_experts, top_k, pooled);
  load.touched = std::clamp(touched * (held / all_experts), 1.0, load.rows);
  load.uneven = !balanced;
  load.experts = all_experts;
  load.hidden = hidden_;
  load.width = real(ceil_div(model_.expert_width(), plan.expert_tp));
  load.gated = model_.mlp == Mlp::swiglu;
  load.dtype = s_.precision.compute;
  load.weight_dtype = s_.precision.expert_weights;
  load.activations = s_.precision.activations;
  const ExpertKernels kernels = expert_kernels(load, s_.fusion);

  const DType wide = s_.precision.activations;
  hold(block_.dense, hidden_ * all_experts, wide, trains_weights());
  const Product router{.m = load.tokens,
                       .n = all_experts,
                       .k = hidden_,
                       .dtype = wide,
                       .weight_dtype = wide,
                       .output_dtype = wide,
                       .warm_input = true};
  tape_.linear({"router", router, Flops{2 * tokens_ * hidden_ * all_experts / tp_}, Cut::none, true,
                true, trains_weights()});
  for (const NamedKernel& part : kernels.route)
    tape_.kernel({part.name, part.kernel}, {},
                 &part == &kernels.route.back() && s_.fusion.attention);

  const auto exchange = [&](std::string_view name, CollectiveOp op, Bytes size, const Group& group,
                            double copies) {
    if (!in_place)
      tape_.collective({name, Collective{op, size, group, copies}, Cause::expert_parallel},
                       s_.overlap.expert && op == CollectiveOp::all_to_all);
  };
  const double sent = routed * top_k * skew * hidden_;
  exchange("ep_dispatch", CollectiveOp::all_to_all,
           sent * size_of(bits(load.dtype) < 16 ? DType::fp8 : wide), s_.groups.expert, top_k);
  exchange("expert_gather", CollectiveOp::all_gather, load.rows * hidden_ * value_,
           s_.groups.expert_tensor, 1);
  const Flops matrix{2 * tokens_ * top_k * hidden_ * real(model_.expert_width()) / tp_};
  const double waiting = 1 - 1 / skew;

  add_linear({"experts_up", kernels.up, matrix * (load.gated ? 2 : 1), Cut::none, true, true, true,
              waiting},
             block_.experts, held);
  activation(kernels.activation);
  add_linear({"experts_down", kernels.down, matrix, Cut::none, true, true, true, waiting,
              rebuilds_activation()},
             block_.experts, held);
  exchange("expert_scatter", CollectiveOp::reduce_scatter, load.rows * hidden_ * value_,
           s_.groups.expert_tensor, 1);
  exchange("ep_combine", CollectiveOp::all_to_all, sent * value_, s_.groups.expert, top_k);
  tape_.kernel({"combine", kernels.combine},
               s_.fusion.routing ? Bytes{} : routed * top_k * hidden_ * value_);

  const bool shared = model_.shared_width() > 0;
  if (shared) mlp("shared_up", "shared_down", model_.shared_width(), true, true);
  if (plan.sequence_parallel || shared) return;
  const CollectiveOp sum = in_place ? CollectiveOp::all_reduce : CollectiveOp::all_gather;
  tape_.collective({in_place ? "tp_all_reduce" : "tp_all_gather",
                    Collective{sum, tokens_ * hidden_ * value_, s_.groups.tensor},
                    Cause::tensor_parallel});
}

}  // namespace ridgesim
