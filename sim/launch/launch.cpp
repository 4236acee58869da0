#include "launch/launch.hpp"

#include <fmt/format.h>

#include "base/format.hpp"
#include "base/text.hpp"
#include "launch/servers.hpp"
#include "serving/pool.hpp"

namespace ridgesim {
namespace {

Servers servers_of(Servers::Work work, const Machine& machine, const Workload& workload,
                   Plan plan) {
  const ServingJob& job = workload.job.serving;
  if (plan.cp > 1 || job.experts.chips > 0)
    throw InputError(plan.cp > 1 ? "plan.cp" : "job.experts.chips",
                     "has no launch command here; leave it out to get one");
  const Count lanes = lanes_of(plan, job, PoolRole::prefill);
  const Count copies = std::exchange(plan.dp, lanes) / lanes;
  const Count experts = workload.model.experts;
  Servers servers{work, plan, copies};
  servers.chip = machine.chip.name;
  servers.router = job.router;
  servers.chips_on_a_host = chips_on_a_host(machine);
  servers.hosts = ceil_div(plan.tp * plan.pp * lanes, servers.chips_on_a_host);
  if (plan.ep > 1)
    servers.redundant_experts =
        ceil_div(experts + job.redundant_experts, plan.ep) * plan.ep - experts;
  constexpr EnumMap<PoolRole, Count> ports{{8200, 8100}};
  if (work != Servers::Work::both)
    servers.port = ports[work == Servers::Work::prefill ? PoolRole::prefill : PoolRole::decode];
  for (const MemoryTier& tier : machine.chip.memory_tiers) {
    if (work != Servers::Work::decode && lower(tier.name) == lower(job.cache_tier))
      servers.spill = tier.capacity;
  }
  return servers;
}

}  // namespace

std::string shell_word(const std::string& text) {
  const auto plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-+=./:,@%").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string shell_comment(const std::string& text) {
  constexpr std::size_t width = 100;
  std::string lines;
  std::string line = "#";
  for (const std::string& word : split(text, " \n\r\t")) {
    if (line.size() + 1 + word.size() > width && line.size() > 1)
      lines += std::exchange(line, "#") + "\n";
    line += " " + word;
  }
  return lines + line + "\n";
}

std::string heading_of(const Servers& servers) {
  using enum Servers::Work;
  const char* work = servers.work == both ? "" : (servers.work == prefill ? "prefill " : "decode ");
  std::string text = fmt::format(
      "Start {}, {}on {} x {}.", counted(servers.copies, std::string(work) + "server"),
      servers.copies > 1 ? "each " : "", servers.stage_ranks() * servers.plan.pp, servers.chip);
  if (servers.copies > 1 && servers.hosts == 1)
    text += " Servers that share a host each need their own PORT and their own visible devices.";
  if (servers.copies > 1 && servers.work != decode)
    text += fmt::format(" The router in front of them must be {}, as the simulated one was.",
                        name(servers.router));
  if (servers.hosts > 1)
    text += fmt::format(" A server spans {} hosts of {} chips.", servers.hosts,
                        servers.chips_on_a_host);
  return "\n" + shell_comment(text);
}

std::string launch_commands(ServingStack stack, const Scenario& scenario, const Result& result,
                            const std::string& checkpoint) {
  using enum Servers::Work;
  const Machine& machine = scenario.machine;
  const Workload& workload = scenario.workload;
  const Job given = with_media(workload.job, workload.model);
  const Request longest = RequestSource(given).longest();
  const Precision& types = result.precision;
  const bool requantises =
      bits(types.expert_weights) < 16 &&
      (!workload.model.quantised() || workload.job.weight_dtype || workload.job.dtype);
  LaunchPlan launch{checkpoint,
                    workload.model,
                    machine.software.batching,
                    result.job,
                    longest.input + longest.output + result.job.serving.draft.tokens,
                    types.kv == DType::fp8,
                    !workload.model.quantised() && types.weights == DType::fp8};
  if (const std::optional<Plan>& prefill_plan = result.serving->prefill_plan) {
    const auto& hardware = workload.job.serving.prefill.hardware;
    launch.pools = {servers_of(prefill, hardware ? with_hardware(machine, *hardware) : machine,
                               workload, *prefill_plan),
                    servers_of(decode, machine, workload, result.plan)};
  } else {
    launch.pools = {servers_of(both, machine, workload, result.plan)};
  }

  std::string notes;
  if (requantises && (!launch.casts_to_fp8 || stack == ServingStack::trtllm))
    notes += shell_comment(
        fmt::format("The checkpoint must have its weights in {}.", name(types.expert_weights)));
  if (result.job.sparse) notes += shell_comment("The checkpoint must have its weights pruned 2:4.");
  notes += shell_comment(fmt::format(
      "The servers refuse a request of more than {} tokens, the longest that was simulated. Raise "
      "that limit if yours can be longer.",
      pretty_count(launch.longest)));
  if (bits(types.kv) < 16 && !launch.narrow_cache)
    notes += shell_comment(
        fmt::format("These commands do not set the cache's type, which was {}.", name(types.kv)));
  if (result.job.serving.draft.tokens > 0 && workload.model.prediction.layers == 0)
    notes += shell_comment("Put your draft model's name in the place of DRAFT_MODEL.");
  switch (stack) {
    case ServingStack::sglang: return notes + sglang_commands(launch);
    case ServingStack::trtllm: return notes + trtllm_commands(launch);
    case ServingStack::vllm: break;
  }
  return notes + vllm_commands(launch);
}

}  // namespace ridgesim
