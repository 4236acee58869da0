#include "kernel/kernel_timer.hpp"

#include <algorithm>
#include <optional>

#include "base/overloaded.hpp"
#include "kernel/detailed.hpp"
#include "kernel/fast.hpp"
#include "kernel/mapper.hpp"
#include "kernel/traffic.hpp"
#include "machine/as_built.hpp"

namespace ridgesim {
namespace {

/// Carves the first rungs out of the tensor units' time: the needed products at the dense peak, the
/// same at the held clock, and the scores that a backward pass makes again.
void split_tensor_time(KernelTime& result, const Chip& chip, const Kernel& kernel) {
  const DType type = std::visit([](const auto& op) { return op.dtype; }, kernel);
  TimeByCause& causes = result.causes;
  const Seconds dense = result.flops / peak_flops(chip, type);
  const Seconds held = dense * (chip.clock / result.clock);
  causes[Cause::dense] = dense;
  causes[Cause::power] = held - dense;
  if (const auto* attention = std::get_if<Attention>(&kernel);
      attention != nullptr && attention->backward) {
    causes[Cause::recompute] =
        held * attention->qk_dim / (2 * (attention->qk_dim + attention->v_dim));
  }
  causes[Cause::quantisation] -= held + causes[Cause::recompute];
}

KernelTime time_launch(const KernelContext& context, const Kernel& kernel, Fidelity fidelity,
                       Trace* trace) {
  const std::optional<Chip> locked = at_locked_clock(context.chip);
  const KernelContext running{locked ? *locked : context.chip,
                              context.software,
                              context.sustained,
                              context.with_flat_factors,
                              context.residence,
                              context.choice,
                              context.candidates};
  const Mapping mapping =
      std::visit([&](const auto& op) { return map_kernel(running, op); }, kernel);
  KernelTime result = fidelity == Fidelity::fast ? time_fast(running, mapping)
                                                 : time_detailed(running, mapping, trace);
  result.waves = mapping.tiles() / real(context.chip.cores.count);
  result.bytes = std::max(operand_bytes(mapping), result.dram_bytes);
  result.flops = product_flops(kernel);
  if (result.flops.positive()) {
    split_tensor_time(result, context.chip, kernel);
  } else {
    result.flops = mapping.vector_flops;
  }
  return result;
}

/// The same kernel so many times over, with a gap between one and the next.
KernelTime repeated(KernelTime timed, double launches, Seconds gap) {
  const auto multiply = [&](auto&... figures) { ((figures *= launches), ...); };
  multiply(timed.time, timed.tensor_cycles, timed.flops, timed.bytes, timed.dram_bytes,
           timed.throttling, timed.mapping.vector_flops);
  const auto each = [&](auto& parts) {
    for (auto& part : parts.values) multiply(part);
  };
  each(timed.busy);
  each(timed.energy);
  each(timed.causes);
  each(timed.detail.cycles);
  const Seconds gaps = gap * (launches - 1);
  timed.time += gaps;
  timed.causes[Cause::launch] += gaps;
  timed.busy[Resource::launch] += gaps;
  if (timed.detail.events > 0) timed.detail.cycles[Activity::launch] += gaps * timed.clock;
  timed.launches = launches;
  return timed;
}

/// Where a product is launched a few experts or some of its rows at a time, each launch has its own
/// start and its own part-filled last wave.
KernelTime time_launches(const KernelContext& context, const Kernel& kernel, Fidelity fidelity,
                         Trace* trace) {
  const auto* product = std::get_if<Product>(&kernel);
  if (product == nullptr) return time_launch(context, kernel, fidelity, trace);
  const double at_once = real(context.software.kernels.groups_a_launch);
  Product part = *product;
  if (product->grouped && at_once > 0) part.batch = std::min(part.batch, at_once);
  part.m /= product->pieces;
  const double launches = product->batch / part.batch * product->pieces;
  if (launches == 1) return time_launch(context, kernel, fidelity, trace);
  // A long series has no allowance above the power limit, and each part's input has left the cache.
  part.warm_input = false;
  KernelContext series = context;
  series.sustained = true;
  return repeated(time_launch(series, part, fidelity, trace), launches,
                  context.software.launch.graph_gap);
}

}  // namespace

KernelTime time_kernel(const KernelContext& context, const Kernel& kernel, Fidelity fidelity,
                       Trace* trace) {
  KernelTime result = time_launches(context, kernel, fidelity, trace);
  if (!result.mapping.flat) return result;
  KernelContext plain = context;
  plain.with_flat_factors = false;
  plain.candidates = nullptr;
  const KernelTime explained = time_launches(plain, kernel, fidelity, nullptr);
  if (explained.time >= result.time) return result;
  result.causes = explained.causes;
  result.causes[Cause::unexplained] = result.time - explained.time;
  return result;
}

Seconds dispatch_time(const KernelContext& context, const Kernel& kernel) {
  const Launch& launch = context.software.launch;
  const Seconds extra = std::visit(
      Overloaded{[&](const Product& product) {
                   return launch.expert_dispatch * (product.grouped ? product.batch : 0);
                 },
                 [&](const VectorOp& vector) { return launch.extra_dispatch[vector.kind]; },
                 [](const Attention&) { return Seconds{}; }},
      kernel);
  return (launch.dispatch + extra) * context.chip.driver_factor;
}

std::size_t KernelTimer::Hash::operator()(const Kernel& kernel) const {
  const double mixed = std::visit(
      Overloaded{
          [](const Product& p) { return p.m + 1009.1 * p.n + 1000003.7 * p.k + 0.37 * p.batch; },
          [](const Attention& a) {
            return a.batch + 1009.1 * a.q_len + 1000003.7 * a.kv_len + 0.37 * a.heads;
          },
          [](const VectorOp& v) {
            return v.rows + 1009.1 * v.cols + 0.037 * static_cast<double>(v.kind);
          }},
      kernel);
  return std::hash<double>{}(mixed);
}

KernelTimer::KernelTimer(const Chip& chip, Software software, Fidelity fidelity)
    : chip_(as_built(chip)), software_(std::move(software)), fidelity_(fidelity) {}

const KernelTime& KernelTimer::operator()(const Kernel& kernel, const Residence& residence) {
  const auto [first, last] = known_.equal_range(kernel);
  for (auto known = first; known != last; ++known) {
    if (known->second.first == residence) return known->second.second;
  }
  const KernelContext context{chip_, software_, true, true, residence};
  return known_.emplace(kernel, std::pair(residence, time_kernel(context, kernel, fidelity_)))
      ->second.second;
}

}  // namespace ridgesim
