#include "study/result.hpp"

#include "base/error.hpp"
#include "base/format.hpp"

namespace ridgesim {
namespace {

using Value = std::optional<double>;

Value seconds(const std::optional<Seconds>& time) {
  return time ? Value(time->value) : std::nullopt;
}

template <double Service::* Member>
Value of_serving(const Result& r) {
  return r.serving ? Value(*r.serving.*Member) : std::nullopt;
}

template <Seconds Spread::* Part>
Value ttft_at(const Result& r) {
  return r.serving ? Value((r.serving->ttft.*Part).value) : std::nullopt;
}

template <Seconds Spread::* Part>
Value tpot_at(const Result& r) {
  return r.serving && r.serving->tpot ? Value((*r.serving->tpot.*Part).value) : std::nullopt;
}

/// Figures for each token are those of the useful rate, so there are none if a target is missed.
Value per_token(const Result& r, double per_second) {
  return r.useful_tokens_per_s() > 0 ? Value(per_second / r.useful_tokens_per_s()) : std::nullopt;
}

template <Consumer First, Consumer Last>
Value energy_share(const Result& r) {
  Joules part;
  for (const Consumer consumer : all<Consumer>())
    part += First <= consumer && consumer <= Last ? r.energy[consumer] : Joules{};
  return part / r.energy.sum();
}

Watts wall_power_per_chip(const Result& r) { return r.power() / real(r.chips); }

constexpr auto speed_metrics = std::to_array<Metric>({
    {"time_s", "A training step, the whole batch, or all the requests",
     [](const Result& r) -> Value { return r.time.value; }},
    {"tokens_per_s", "Of the whole system; output tokens in inference",
     [](const Result& r) -> Value { return r.tokens_per_s; }},
    {"flops_per_chip", "FLOP/s that the model needs: causal attention, no recompute",
     [](const Result& r) -> Value { return r.flops_per_chip.value; }},
    {"flops_per_chip_palm", "The same with attention counted unmasked",
     [](const Result& r) -> Value { return r.palm_flops_per_chip.value; }},
    {"mfu", "flops_per_chip over the dense peak of the job's type",
     [](const Result& r) -> Value { return r.mfu(); }},
    {"mfu_palm", "flops_per_chip_palm over that peak",
     [](const Result& r) -> Value { return r.mfu_palm(); }},
    {"memory_total_bytes", "On the fullest chip",
     [](const Result& r) -> Value { return r.memory.sum().value; }},
    {"memory_capacity_bytes", "Of one chip",
     [](const Result& r) -> Value { return r.capacity.value; }},
    {"ttft_s", "Inference: time to the first token; in serving, the mean",
     [](const Result& r) { return seconds(r.ttft); }},
    {"tpot_s", "Inference: mean time for each token after the first",
     [](const Result& r) { return seconds(r.tpot); }},
    {"goodput", "Training: share of the time left by failures and checkpoints",
     [](const Result& r) { return r.goodput ? Value(r.goodput->share) : std::nullopt; }},
    {"run_time_s", "Training: all of job.tokens, with failures",
     [](const Result& r) { return r.whole_run ? Value(r.whole_run->time.value) : std::nullopt; }},
    {"chip_hours", "Training: the same in chip-hours",
     [](const Result& r) { return r.whole_run ? Value(r.whole_run->chip_hours) : std::nullopt; }},
    {"useful_tokens_per_s",
     "tokens_per_s, or with a latency target the rate at the highest load that meets it",
     [](const Result& r) -> Value { return r.useful_tokens_per_s(); }},
    {"tokens_per_s_per_chip", "useful_tokens_per_s over the chips",
     [](const Result& r) -> Value { return r.useful_tokens_per_s() / real(r.chips); }},
    {"tokens_per_s_per_user", "Inference: one over tpot_s",
     [](const Result& r) { return r.tpot ? Value(1 / r.tpot->value) : std::nullopt; }},
});

constexpr auto serving_metrics = std::to_array<Metric>({
    {"ttft_p50_s", "Serving: median time to the first token", ttft_at<&Spread::p50>},
    {"ttft_p90_s", "Serving: its 90th percentile", ttft_at<&Spread::p90>},
    {"ttft_p99_s", "Serving: its 99th percentile", ttft_at<&Spread::p99>},
    {"tpot_p50_s", "Serving: median of the requests' mean times a token", tpot_at<&Spread::p50>},
    {"tpot_p90_s", "Serving: its 90th percentile", tpot_at<&Spread::p90>},
    {"tpot_p99_s", "Serving: its 99th percentile", tpot_at<&Spread::p99>},
    {"requests_per_s", "Serving: requests finished a second", of_serving<&Service::requests_per_s>},
    {"max_requests_per_s", "Serving: the highest rate that meets the latency target",
     [](const Result& r) {
       return r.serving && r.job.serving.target.given()
                  ? Value(r.serving->highest_load.value_or(OperatingPoint{}).requests_per_s)
                  : std::nullopt;
     }},
    {"cache_occupancy", "Serving: mean share of the cache's pages in use",
     of_serving<&Service::cache_occupancy>},
    {"cache_tokens", "Inference: tokens for whose cache a replica has room",
     [](const Result& r) { return r.cache_tokens; }},
});

constexpr auto work_metrics = std::to_array<Metric>({
    {"memory_weights_bytes", "Weights on the fullest chip",
     [](const Result& r) -> Value { return r.memory[MemoryKind::weights].value; }},
    {"memory_state_bytes", "Weights, gradients and optimizer state on the fullest chip",
     [](const Result& r) -> Value {
       return (r.memory[MemoryKind::weights] + r.memory[MemoryKind::gradients] +
               r.memory[MemoryKind::optimizer])
           .value;
     }},
    {"model_flops", "FLOPs that the model needs: in time_s, or in all of job.tokens",
     [](const Result& r) -> Value {
       return (r.flops_per_chip * r.time).value * real(r.chips) *
              (r.whole_run ? r.whole_run->steps : 1);
     }},
    {"marketed_chip_hours",
     "Training: chip_hours if the chips ran at their marketed peak and never failed",
     [](const Result& r) {
       return r.whole_run
                  ? Value(r.gap.front().time.value * r.whole_run->steps * real(r.chips) / 3600)
                  : std::nullopt;
     }},
    {"decode_mfu", "Inference: mfu of the decode phase",
     [](const Result& r) {
       return r.decode ? Value(r.decode->flops_per_chip / r.roofline.peak_flops) : std::nullopt;
     }},
    {"compute_bound_share", "Share of the time bound by compute: of decode, where there is any",
     [](const Result& r) -> Value {
       return (r.decode ? *r.decode : r).time_by_bound[Bound::compute];
     }},
    {"memory_bound_share", "The same for memory",
     [](const Result& r) -> Value {
       return (r.decode ? *r.decode : r).time_by_bound[Bound::memory];
     }},
    {"product_flop_share", "Share of the FLOPs that are matrix products, attention's included",
     [](const Result& r) -> Value { return r.product_flop_share; }},
    {"product_time_share", "Share of the kernels' time in those that have products",
     [](const Result& r) -> Value { return r.product_time_share; }},
    {"peak_flops", "Dense peak of one chip in the job's type",
     [](const Result& r) -> Value { return r.roofline.peak_flops.value; }},
    {"marketed_flops", "The same with sparsity",
     [](const Result& r) -> Value { return r.gap.front().flops_per_chip.value; }},
    {"memory_bandwidth", "Of one chip",
     [](const Result& r) -> Value { return (r.roofline.peak_flops / r.roofline.ridge).value; }},
    {"operand_reuse", "FLOPs of one product instruction over its operands",
     [](const Result& r) -> Value { return r.roofline.operand_reuse; }},
});

constexpr auto energy_metrics = std::to_array<Metric>({
    {"energy_j", "Of the whole machine at the wall, in time_s",
     [](const Result& r) -> Value { return r.energy.sum().value; }},
    {"joules_per_token", "Power at the wall over useful_tokens_per_s, at the same load",
     [](const Result& r) { return per_token(r, r.useful_power().value); }},
    {"power_w", "Mean power of the whole machine at the wall",
     [](const Result& r) -> Value { return r.power().value; }},
    {"chip_power_w", "Mean power of one chip with its memory",
     [](const Result& r) -> Value {
       return (chip_energy(r.energy) / r.time).value / real(r.chips);
     }},
    {"power_limit_w", "Of one chip",
     [](const Result& r) {
       return r.economics.power_limit.positive() ? Value(r.economics.power_limit.value)
                                                 : std::nullopt;
     }},
    {"rack_power_w", "To provide for a rack with its hosts and links",
     [](const Result& r) -> Value { return r.economics.rack_power.value; }},
    {"chip_energy_share", "Share of energy_j that the chips take",
     energy_share<Consumer::tensor, Consumer::chip_static>},
    {"host_energy_share", "Share that hosts and the network take",
     energy_share<Consumer::host, Consumer::network>},
});

constexpr auto money_metrics = std::to_array<Metric>({
    {"area_mm2", "Of one chip's logic dies",
     [](const Result& r) -> Value { return r.economics.silicon.area_mm2.sum(); }},
    {"chip_cost_usd", "To make one chip: dies, memory and package",
     [](const Result& r) -> Value { return r.economics.silicon.total_usd(); }},
    {"chip_price_usd", "To buy one chip with its share of a server",
     [](const Result& r) -> Value { return r.economics.purchase_usd; }},
    {"rent_usd_per_hour", "To rent one chip",
     [](const Result& r) -> Value { return r.economics.rent_usd_per_hour; }},
    {"own_usd_per_hour", "To own one chip that does this all the time",
     [](const Result& r) -> Value { return r.economics.own_usd_per_hour(wall_power_per_chip(r)); }},
    {"break_even_use", "Share of the hours above which owning is cheaper than renting",
     [](const Result& r) { return r.economics.break_even_use(wall_power_per_chip(r)); }},
    {"cost_usd", "Rent of the whole machine for time_s",
     [](const Result& r) -> Value { return r.rent_usd_per_s() * r.time.value; }},
    {"usd_per_million_tokens", "Rent over useful_tokens_per_s",
     [](const Result& r) { return per_token(r, r.rent_usd_per_s() * 1e6); }},
    {"run_cost_usd", "Training: rent for run_time_s",
     [](const Result& r) {
       return r.whole_run ? Value(r.rent_usd_per_s() * r.whole_run->time.value) : std::nullopt;
     }},
    {"tpp", "Total processing performance, as US export rules count it",
     [](const Result& r) -> Value { return r.economics.export_control.tpp; }},
    {"performance_density", "tpp over area_mm2",
     [](const Result& r) -> Value { return r.economics.export_control.performance_density; }},
    {"io_bandwidth", "Of one chip's first tier of links, both ways together",
     [](const Result& r) -> Value { return r.economics.export_control.io.value; }},
});

}  // namespace

std::span<const Metric> metrics() {
  static const std::vector<Metric> table = [] {
    std::vector<Metric> all;
    for (const std::span<const Metric> part : std::initializer_list<std::span<const Metric>>{
             speed_metrics, serving_metrics, work_metrics, energy_metrics, money_metrics})
      all.insert(all.end(), part.begin(), part.end());
    return all;
  }();
  return table;
}

std::string reason_against(const Result& result) {
  if (!result.fits()) return "does not fit in memory";
  if (result.useful_tokens_per_s() == 0) return "no load meets the latency target";
  return result.serving && result.serving->overloaded && !result.job.serving.target.given()
             ? "overloaded"
             : "";
}

Settings settings_of(const Plan& plan) {
  OpenPlan open = pinned(plan);
  Settings settings;
  for (const Field& field : fields_of(open)) {
    if (std::string text = field.text(); !text.empty())
      settings.emplace_back(field.key, std::move(text));
  }
  return settings;
}

}  // namespace ridgesim
