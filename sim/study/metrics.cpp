#include "study/metrics.hpp"

#include "study/result.hpp"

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
     [](const Result& r) -> Value { return r.time.value; }, MetricUnit::seconds,
     AppliesTo::every_job},
    {"tokens_per_s", "Of the whole system; output tokens in inference",
     [](const Result& r) -> Value { return r.tokens_per_s; }, MetricUnit::per_s,
     AppliesTo::every_job},
    {"flops_per_chip", "FLOP/s that the model needs: causal attention, no recompute",
     [](const Result& r) -> Value { return r.flops_per_chip.value; }, MetricUnit::flops_per_s,
     AppliesTo::every_job},
    {"flops_per_chip_palm", "The same with attention counted unmasked",
     [](const Result& r) -> Value { return r.palm_flops_per_chip.value; }, MetricUnit::flops_per_s,
     AppliesTo::every_job},
    {"mfu", "flops_per_chip over the dense peak of the job's type",
     [](const Result& r) -> Value { return r.mfu(); }, MetricUnit::share, AppliesTo::every_job},
    {"mfu_palm", "flops_per_chip_palm over that peak",
     [](const Result& r) -> Value { return r.mfu_palm(); }, MetricUnit::share,
     AppliesTo::every_job},
    {"memory_total_bytes", "On the fullest chip",
     [](const Result& r) -> Value { return r.memory.sum().value; }, MetricUnit::bytes,
     AppliesTo::every_job, Basis::sizes},
    {"memory_capacity_bytes", "Of one chip",
     [](const Result& r) -> Value { return r.capacity.value; }, MetricUnit::bytes,
     AppliesTo::every_job, Basis::sizes},
    {"ttft_s", "Inference: time to the first token; in serving, the mean",
     [](const Result& r) { return seconds(r.ttft); }, MetricUnit::seconds, AppliesTo::inference},
    {"tpot_s", "Inference: mean time for each token after the first",
     [](const Result& r) { return seconds(r.tpot); }, MetricUnit::seconds, AppliesTo::inference},
    {"goodput", "Training: share of the time left by failures and checkpoints",
     [](const Result& r) { return r.goodput ? Value(r.goodput->share) : std::nullopt; },
     MetricUnit::share, AppliesTo::training},
    {"run_time_s", "Training: all of job.tokens, with failures",
     [](const Result& r) { return r.whole_run ? Value(r.whole_run->time.value) : std::nullopt; },
     MetricUnit::seconds, AppliesTo::whole_training},
    {"chip_hours", "Training: the same in chip-hours",
     [](const Result& r) { return r.whole_run ? Value(r.whole_run->chip_hours) : std::nullopt; },
     MetricUnit::number, AppliesTo::whole_training},
    {"useful_tokens_per_s",
     "tokens_per_s, or with a latency target the rate at the highest load that meets it",
     [](const Result& r) -> Value { return r.useful_tokens_per_s(); }, MetricUnit::per_s,
     AppliesTo::every_job},
    {"tokens_per_s_per_chip", "useful_tokens_per_s over the chips",
     [](const Result& r) -> Value { return r.useful_tokens_per_s() / real(r.chips); },
     MetricUnit::per_s, AppliesTo::every_job},
    {"tokens_per_s_per_user", "Inference: one over tpot_s, at the load of useful_tokens_per_s",
     [](const Result& r) {
       const bool highest =
           r.serving && r.serving->highest_load && r.serving->highest_load->tpot.positive();
       return r.tpot ? Value(1 / (highest ? r.serving->highest_load->tpot : *r.tpot).value)
                     : std::nullopt;
     },
     MetricUnit::per_s, AppliesTo::inference},
});

constexpr auto serving_metrics = std::to_array<Metric>({
    {"ttft_p50_s", "Serving: median time to the first token", ttft_at<&Spread::p50>,
     MetricUnit::seconds, AppliesTo::serving},
    {"ttft_p90_s", "Serving: its 90th percentile", ttft_at<&Spread::p90>, MetricUnit::seconds,
     AppliesTo::serving},
    {"ttft_p99_s", "Serving: its 99th percentile", ttft_at<&Spread::p99>, MetricUnit::seconds,
     AppliesTo::serving},
    {"tpot_p50_s", "Serving: median of the requests' mean times a token", tpot_at<&Spread::p50>,
     MetricUnit::seconds, AppliesTo::serving},
    {"tpot_p90_s", "Serving: its 90th percentile", tpot_at<&Spread::p90>, MetricUnit::seconds,
     AppliesTo::serving},
    {"tpot_p99_s", "Serving: its 99th percentile", tpot_at<&Spread::p99>, MetricUnit::seconds,
     AppliesTo::serving},
    {"requests_per_s", "Serving: requests finished a second", of_serving<&Service::requests_per_s>,
     MetricUnit::per_s, AppliesTo::serving},
    {"max_requests_per_s", "Serving: the highest rate that meets the latency target",
     [](const Result& r) {
       return r.serving && r.job.serving.target.given()
                  ? Value(r.serving->highest_load.value_or(OperatingPoint{}).requests_per_s)
                  : std::nullopt;
     },
     MetricUnit::per_s, AppliesTo::serving_to_target},
    {"cache_occupancy", "Serving: mean share of the cache's pages in use",
     of_serving<&Service::cache_occupancy>, MetricUnit::share, AppliesTo::serving},
    {"cache_tokens", "Inference: tokens for whose cache a replica has room",
     [](const Result& r) { return r.cache_tokens; }, MetricUnit::number, AppliesTo::inference,
     Basis::sizes},
});

constexpr auto work_metrics = std::to_array<Metric>({
    {"memory_weights_bytes", "Weights on the fullest chip",
     [](const Result& r) -> Value { return r.memory[MemoryKind::weights].value; },
     MetricUnit::bytes, AppliesTo::every_job, Basis::sizes},
    {"memory_state_bytes", "Weights, gradients and optimizer state on the fullest chip",
     [](const Result& r) -> Value {
       return (r.memory[MemoryKind::weights] + r.memory[MemoryKind::gradients] +
               r.memory[MemoryKind::optimizer])
           .value;
     },
     MetricUnit::bytes, AppliesTo::every_job, Basis::sizes},
    {"model_flops", "FLOPs that the model needs: in time_s, or in all of job.tokens",
     [](const Result& r) -> Value {
       return (r.flops_per_chip * r.time).value * real(r.chips) *
              (r.whole_run ? r.whole_run->steps : 1);
     },
     MetricUnit::flops, AppliesTo::every_job, Basis::sizes},
    {"marketed_chip_hours",
     "Training: chip_hours if the chips ran at their marketed peak and never failed",
     [](const Result& r) {
       return r.whole_run
                  ? Value(r.gap.front().time.value * r.whole_run->steps * real(r.chips) / 3600)
                  : std::nullopt;
     },
     MetricUnit::number, AppliesTo::whole_training, Basis::sizes},
    {"decode_mfu", "Inference: mfu of the decode phase",
     [](const Result& r) {
       return r.decode ? Value(r.decode->flops_per_chip / r.roofline.peak_flops) : std::nullopt;
     },
     MetricUnit::share, AppliesTo::inference},
    {"compute_bound_share", "Share of the time bound by compute: of decode, where there is any",
     [](const Result& r) -> Value {
       return (r.decode ? *r.decode : r).time_by_bound[Bound::compute];
     },
     MetricUnit::share, AppliesTo::every_job},
    {"memory_bound_share", "The same for memory",
     [](const Result& r) -> Value {
       return (r.decode ? *r.decode : r).time_by_bound[Bound::memory];
     },
     MetricUnit::share, AppliesTo::every_job},
    {"product_flop_share", "Share of the FLOPs that are matrix products, attention's included",
     [](const Result& r) -> Value { return r.product_flop_share; }, MetricUnit::share,
     AppliesTo::every_job, Basis::sizes},
    {"product_time_share", "Share of the kernels' time in those that have products",
     [](const Result& r) -> Value { return r.product_time_share; }, MetricUnit::share,
     AppliesTo::every_job},
    {"peak_flops", "Dense peak of one chip in the job's type",
     [](const Result& r) -> Value { return r.roofline.peak_flops.value; }, MetricUnit::flops_per_s,
     AppliesTo::every_job, Basis::sizes},
    {"marketed_flops", "The same with sparsity",
     [](const Result& r) -> Value { return r.gap.front().flops_per_chip.value; },
     MetricUnit::flops_per_s, AppliesTo::every_job, Basis::sizes},
    {"memory_bandwidth", "Of one chip",
     [](const Result& r) -> Value { return (r.roofline.peak_flops / r.roofline.ridge).value; },
     MetricUnit::bytes_per_s, AppliesTo::every_job, Basis::sizes},
    {"operand_reuse", "FLOPs of one product instruction over its operands",
     [](const Result& r) -> Value { return r.roofline.operand_reuse; }, MetricUnit::number,
     AppliesTo::every_job, Basis::sizes},
});

constexpr auto energy_metrics = std::to_array<Metric>({
    {"energy_j", "Of the whole machine at the wall, in time_s",
     [](const Result& r) -> Value { return r.energy.sum().value; }, MetricUnit::joules,
     AppliesTo::every_job, Basis::energy},
    {"joules_per_token", "Power at the wall over useful_tokens_per_s, at the same load",
     [](const Result& r) { return per_token(r, r.useful_power().value); }, MetricUnit::joules,
     AppliesTo::every_job, Basis::energy},
    {"power_w", "Mean power of the whole machine at the wall",
     [](const Result& r) -> Value { return r.power().value; }, MetricUnit::watts,
     AppliesTo::every_job, Basis::power},
    {"chip_power_w", "Mean power of one chip with its memory",
     [](const Result& r) -> Value {
       return (chip_energy(r.energy) / r.time).value / real(r.chips);
     },
     MetricUnit::watts, AppliesTo::every_job, Basis::power},
    {"power_limit_w", "Of one chip",
     [](const Result& r) {
       return r.economics.power_limit.positive() ? Value(r.economics.power_limit.value)
                                                 : std::nullopt;
     },
     MetricUnit::watts, AppliesTo::every_job, Basis::machine},
    {"rack_power_w", "To provide for a rack with its hosts and links",
     [](const Result& r) -> Value { return r.economics.rack_power.value; }, MetricUnit::watts,
     AppliesTo::every_job, Basis::machine},
    {"chip_energy_share", "Share of energy_j that the chips take",
     [](const Result& r) -> Value { return chip_energy(r.energy) / r.energy.sum(); },
     MetricUnit::share, AppliesTo::every_job, Basis::power},
    {"host_energy_share", "Share that hosts and the network take",
     energy_share<Consumer::host, Consumer::network>, MetricUnit::share, AppliesTo::every_job,
     Basis::power},
});

constexpr auto money_metrics = std::to_array<Metric>({
    {"area_mm2", "Of one chip's logic dies",
     [](const Result& r) -> Value { return r.economics.silicon.area_mm2.sum(); }, MetricUnit::mm2,
     AppliesTo::every_job, Basis::machine},
    {"chip_cost_usd", "To make one chip: dies, memory, package, assembly losses and module",
     [](const Result& r) -> Value { return r.economics.silicon.total_usd(); }, MetricUnit::usd,
     AppliesTo::every_job, Basis::machine},
    {"chip_price_usd", "To buy one chip with its share of the system",
     [](const Result& r) -> Value { return r.economics.purchase_usd; }, MetricUnit::usd,
     AppliesTo::every_job, Basis::machine},
    {"rent_usd_per_hour", "To rent one chip",
     [](const Result& r) -> Value { return r.economics.rent_usd_per_hour; }, MetricUnit::usd,
     AppliesTo::every_job, Basis::machine},
    {"own_usd_per_hour", "To own one chip that does this all the time",
     [](const Result& r) -> Value { return r.economics.own_usd_per_hour(wall_power_per_chip(r)); },
     MetricUnit::usd, AppliesTo::every_job, Basis::power},
    {"break_even_use", "Share of the hours above which owning is cheaper than renting",
     [](const Result& r) { return r.economics.break_even_use(wall_power_per_chip(r)); },
     MetricUnit::share, AppliesTo::every_job, Basis::power},
    {"cost_usd", "Rent of the whole machine for time_s",
     [](const Result& r) -> Value { return r.rent_usd_per_s() * r.time.value; }, MetricUnit::usd,
     AppliesTo::every_job},
    {"usd_per_million_tokens", "Rent over useful_tokens_per_s",
     [](const Result& r) { return per_token(r, r.rent_usd_per_s() * 1e6); }, MetricUnit::usd,
     AppliesTo::every_job},
    {"run_cost_usd", "Training: rent for run_time_s",
     [](const Result& r) {
       return r.whole_run ? Value(r.rent_usd_per_s() * r.whole_run->time.value) : std::nullopt;
     },
     MetricUnit::usd, AppliesTo::whole_training},
    {"tpp", "Total processing performance, as US export rules count it",
     [](const Result& r) -> Value { return r.economics.export_control.tpp; }, MetricUnit::number,
     AppliesTo::every_job, Basis::machine},
    {"performance_density", "tpp over area_mm2",
     [](const Result& r) -> Value { return r.economics.export_control.performance_density; },
     MetricUnit::number, AppliesTo::every_job, Basis::machine},
    {"io_bandwidth", "Of one chip's first tier of links, both ways together",
     [](const Result& r) -> Value { return r.economics.export_control.io.value; },
     MetricUnit::bytes_per_s, AppliesTo::every_job, Basis::machine},
    {"system_cost_usd",
     "Of the whole machine without the chip maker's margin: chips, hosts, adapters, switches and "
     "cables",
     [](const Result& r) -> Value {
       const auto each = [](const Economics& e) {
         return e.silicon.total_usd() + e.system_usd.sum();
       };
       double usd = real(r.chips) * each(r.economics);
       for (const OtherChips& pool : r.other_chips)
         usd += real(pool.chips) * (each(pool.economics) - each(r.economics));
       return usd;
     },
     MetricUnit::usd, AppliesTo::every_job, Basis::machine},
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

}  // namespace ridgesim
