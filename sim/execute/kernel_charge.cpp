#include "execute/kernel_charge.hpp"

namespace ridgesim {

void charge_kernel(Cost& cost, const Node& node, const Work& work, const KernelTime& timed,
                   Seconds gap, FlopsPerSecond peak) {
  const Seconds duration = timed.time + gap;
  const double own = (1 - node.imbalance) * (1 - work.imbalance);
  const bool on_lanes = std::holds_alternative<VectorOp>(std::get<Kernel>(work.what));
  cost.charge(Cause::imbalance, Bound::latency, duration * (1 - own));
  cost.bounds[bound_of(timed.limit())] += duration * own;
  cost.energy.add(timed.energy, own);
  cost.on_chip.add(timed.busy, own);
  (on_lanes ? cost.vector_time : cost.product_time) += duration * own;
  if (!on_lanes || !work.needed.positive()) cost.vector_flops += timed.mapping.vector_flops * own;
  cost.throttling += timed.throttling;
  cost.needed += work.needed;
  cost.unmasked += work.unmasked;
  if (node.charge) {
    const Seconds unexplained = timed.causes[Cause::unexplained];
    cost.causes[*node.charge] += (duration - unexplained) * own;
    cost.causes[Cause::unexplained] += unexplained * own;
    return;
  }
  cost.causes.add(timed.causes, own);
  cost.causes[Cause::launch] += gap * own;

  // The kernel counted all of its FLOPs at its own type's peak. Only the needed ones stay on the
  // `dense` rung, at the peak of the job's type.
  const Seconds ideal = work.needed / peak;
  if (on_lanes) {
    cost.causes[Cause::dense] += ideal;
    cost.causes[Cause::vector] -= ideal;
    return;
  }
  const Seconds all = timed.causes[Cause::dense] * own;
  const Seconds needed = timed.causes[Cause::dense] * (work.needed / timed.flops);
  cost.causes[Cause::dense] += ideal - all;
  cost.causes[Cause::precision] += needed - ideal;
  cost.causes[Cause::quantisation] += all - needed;
}

OpCost operator_row(const Node& node, const KernelTime& timed, Seconds gap, const Chip& chip,
                    const Occasion& occasion) {
  const Seconds duration = timed.time + gap;
  const Bound bound = bound_of(timed.limit());
  const bool throttled = timed.clock < chip.clock && bound == Bound::compute;
  const char* holder = timed.clock == chip.power.locked_clock ? ", locked clock" : ", power";
  return {.name = label_of(node),
          .phase = occasion.phase,
          .count = occasion.count,
          .flops = timed.flops,
          .bytes = timed.bytes,
          .cycles = duration * timed.clock,
          .time = duration,
          .bound = bound,
          .limit = std::string(name(timed.limit())) + (throttled ? holder : "")};
}

KernelClass class_of(const Kernel& kernel) {
  if (std::holds_alternative<Product>(kernel)) return KernelClass::product;
  return std::holds_alternative<Attention>(kernel) ? KernelClass::attention : KernelClass::vector;
}

}  // namespace ridgesim
