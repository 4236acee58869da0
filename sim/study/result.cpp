#include "study/result.hpp"

namespace ridgesim {
namespace {

using Value = std::optional<double>;

Value seconds(const std::optional<Seconds>& time) {
  return time ? Value(time->value) : std::nullopt;
}

constexpr auto table = std::to_array<Metric>({
    {"time_s", "A training step, or the whole batch",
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
    {"ttft_s", "Inference: time to the first token",
     [](const Result& r) { return seconds(r.ttft); }},
    {"tpot_s", "Inference: mean time for each token after the first",
     [](const Result& r) { return seconds(r.tpot); }},
    {"goodput", "Training: share of the time left by failures and checkpoints",
     [](const Result& r) { return r.goodput ? Value(r.goodput->share) : std::nullopt; }},
    {"run_time_s", "Training: all of job.tokens, with failures",
     [](const Result& r) { return r.whole_run ? Value(r.whole_run->time.value) : std::nullopt; }},
    {"chip_hours", "Training: the same in chip-hours",
     [](const Result& r) { return r.whole_run ? Value(r.whole_run->chip_hours) : std::nullopt; }},
});

}  // namespace

std::span<const Metric> metrics() { return table; }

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
