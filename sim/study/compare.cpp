#include "study/compare.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "study/run.hpp"

namespace ridgesim {

namespace {

struct Step {
  const char* name;
  void (*take)(Scenario& own, const Scenario& b);
};

void copy_types(Job& to, const Job& from) {
  for (const auto type : {&Job::dtype, &Job::weight_dtype, &Job::kv_dtype, &Job::head_dtype})
    to.*type = from.*type;
}

void set_capacity(Memory& memory, Bytes usable) {
  memory.stack.capacity = usable / (1 - memory.withheld) / real(memory.stacks);
}

constexpr auto steps = std::to_array<Step>({
    {"compute",
     [](Scenario& own, const Scenario& b) {
       const Memory memory = own.machine.chip.memory;
       own.machine.chip = b.machine.chip;
       own.machine.chip.memory = memory;
     }},
    {"bandwidth",
     [](Scenario& own, const Scenario& b) {
       const Bytes capacity = memory_capacity(own.machine.chip);
       Memory& memory = own.machine.chip.memory;
       const bool had_stacks = std::exchange(memory, b.machine.chip.memory).stacks > 0;
       if (had_stacks && memory.stacks > 0) set_capacity(memory, capacity);
     }},
    {"capacity",
     [](Scenario& own, const Scenario& b) {
       Memory& memory = own.machine.chip.memory;
       if (memory.stacks > 0 && b.machine.chip.memory.stacks > 0)
         set_capacity(memory, memory_capacity(b.machine.chip));
     }},
    {"interconnect",
     [](Scenario& own, const Scenario& b) {
       own.machine.network = b.machine.network;
       own.machine.reliability = b.machine.reliability;
     }},
    {"software",
     [](Scenario& own, const Scenario& b) { own.machine.software = b.machine.software; }},
    {"precision",
     [](Scenario& own, const Scenario& b) { copy_types(own.workload.job, b.workload.job); }},
    {"sparsity",
     [](Scenario& own, const Scenario& b) { own.workload.job.sparse = b.workload.job.sparse; }},
    {"chip_count",
     [](Scenario& own, const Scenario& b) {
       if (std::exchange(own.machine.chips, b.machine.chips) == b.machine.chips) return;
       own.workload.plan = b.workload.plan;
       own.workload.job.serving.prefill = b.workload.job.serving.prefill;
     }},
    {"batch",
     [](Scenario& own, const Scenario& b) { own.workload.job.batch = b.workload.job.batch; }},
    {"plan_and_job",
     [](Scenario& own, const Scenario& b) {
       const Job before = std::exchange(own.workload, b.workload).job;
       copy_types(own.workload.job, before);
       own.workload.job.sparse = before.sparse;
       own.workload.job.batch = before.batch;
     }},
});

std::vector<std::string> values_of(Scenario scenario) {
  std::vector<std::string> values;
  for (const Field& field : fields_of(scenario.machine)) values.push_back(field.text());
  for (const Field& field : fields_of(scenario.workload)) values.push_back(field.text());
  return values;
}

/// 0 for a half-changed machine that cannot run the job.
double rate_of(const Scenario& scenario, Fidelity fidelity) {
  try {
    check(scenario.machine);
    check(scenario.workload);
    const Result result = simulate(scenario, {fidelity, nullptr, false, false, false});
    return result.fits() ? result.useful_tokens_per_s() : 0;
  } catch (const InputError&) {
    return 0;
  }
}

/// A step that cannot be taken yet, such as B's type on A's chip, waits for those after it.
void split_ratio(Comparison& comparison, Scenario own, const Scenario& b, Fidelity fidelity) {
  std::vector<const Step*> waiting;
  for (const Step& step : steps) waiting.push_back(&step);
  double rate = comparison.a.useful_tokens_per_s();
  for (auto step = waiting.begin(); step != waiting.end();) {
    Scenario next = own;
    (*step)->take(next, b);
    const double next_rate = values_of(next) == values_of(own) ? rate : rate_of(next, fidelity);
    if (next_rate == 0) {
      ++step;
      continue;
    }
    comparison.factors.push_back({(*step)->name, next_rate / std::exchange(rate, next_rate)});
    own = std::move(next);
    waiting.erase(step);
    step = waiting.begin();
  }
  if (waiting.empty()) return;
  std::vector<std::string> names;
  for (const Step* step : waiting) names.emplace_back(step->name);
  comparison.factors.push_back({join(names, "+"), comparison.b.useful_tokens_per_s() / rate});
}

std::vector<std::string> unlike_denominators(const Result& a, const Result& b) {
  std::vector<std::string> warnings;
  const auto differ = [&](const char* what, const auto& of_a, const auto& of_b) {
    if (of_a != of_b)
      warnings.push_back(
          fmt::format("not like for like: A and B differ in {} ({} against {})", what, of_a, of_b));
  };
  const auto lengths = [](const Job& job) {
    return job.trains() ? std::to_string(job.seq_len)
                        : fmt::format("{} in, {} out", job.input_len, job.output_len);
  };
  const auto target = [](const LatencyTarget& own) {
    return own.given() ? pretty(own.ttft) + " and " + pretty(own.tpot) : "none";
  };
  if (a.follows_arrivals() || b.follows_arrivals()) warnings.emplace_back(arrivals_warning);
  differ("chips", a.chips, b.chips);
  differ("precision", name(a.precision.compute), name(b.precision.compute));
  if (a.precision.compute == b.precision.compute) {
    differ("the weights' type", name(a.precision.expert_weights), name(b.precision.expert_weights));
    differ("the cache's type", name(a.precision.kv), name(b.precision.kv));
  }
  differ("sparsity", a.job.sparse ? "2:4" : "dense", b.job.sparse ? "2:4" : "dense");
  differ("batch", a.job.batch.value_or(1), b.job.batch.value_or(1));
  differ("kind of job", name(a.job.kind), name(b.job.kind));
  differ("lengths", lengths(a.job), lengths(b.job));
  differ("latency target", target(a.job.serving.target), target(b.job.serving.target));
  return warnings;
}

}  // namespace

Comparison compare(const Scenario& a, const Scenario& b, Fidelity fidelity) {
  const RunOptions options{.fidelity = fidelity, .curve = false};
  Comparison result{simulate(a, options), simulate(b, options)};
  result.warnings = unlike_denominators(result.a, result.b);
  const auto rent_is_known = [](const Machine& machine) {
    return machine.chip.datasheet.rent_usd_per_hour > 0 || machine.facility.rent_usd_per_hour > 0;
  };
  if (rent_is_known(a.machine) != rent_is_known(b.machine)) {
    result.warnings.push_back(fmt::format(
        "{}'s rent is assumed, so the ratio for a dollar is rough; give facility.rent_usd_per_hour",
        rent_is_known(a.machine) ? "B" : "A"));
  }
  if (const bool in_a = a.machine.chip.power.clock_energy.positive();
      in_a != b.machine.chip.power.clock_energy.positive())
    result.warnings.push_back(fmt::format(
        "only {} is charged for clocking, so the ratio for a watt may favour {}; give both the "
        "same chip.power.clock_energy and chip.power.warm_leakage",
        in_a ? "A" : "B", in_a ? "B" : "A"));
  if (a.workload.model.name != b.workload.model.name)
    result.warnings.push_back(
        fmt::format("not like for like: A and B differ in model ({} against {})",
                    a.workload.model.name, b.workload.model.name));
  for (const Result* side : {&result.a, &result.b}) {
    if (!side->fits() || side->useful_tokens_per_s() == 0) return result;
  }
  const double total = result.b.useful_tokens_per_s() / result.a.useful_tokens_per_s();
  result.total = total;
  result.per_chip = total * real(result.a.chips) / real(result.b.chips);
  result.per_watt = total * (result.a.useful_power() / result.b.useful_power());
  result.per_dollar = total * result.a.rent_usd_per_s() / result.b.rent_usd_per_s();
  if (!a.workload.job.serves() || !b.workload.job.serves()) {
    split_ratio(result, a, b, fidelity);
    return result;
  }
  // A server's plan is dear to search for, so A's is kept until the chip count changes, or the end.
  Scenario from = a;
  Scenario to = b;
  from.workload.plan = pinned(result.a.plan);
  to.workload.plan = pinned(result.b.plan);
  split_ratio(result, from, to, fidelity);
  return result;
}

}  // namespace ridgesim
