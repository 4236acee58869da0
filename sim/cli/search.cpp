#include <fmt/format.h>

#include "api/store.hpp"
#include "api/training_launch.hpp"
#include "base/format.hpp"
#include "cli/command.hpp"
#include "cli/run_text.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {
namespace {

std::string rejected_text(const PlanRanking& ranking, const Result& best) {
  TextTable table("rl");
  if (ranking.pruned > 0)
    table.row({pretty_count(ranking.pruned),
               "cannot be as fast as these, by a lower bound on their time"});
  if (ranking.too_large > 0)
    table.row({pretty_count(ranking.too_large),
               fmt::format("do not fit in {}, such as", pretty(best.capacity))});
  for (const RankedPlan& plan : ranking.oversized)
    table.row({"", fmt::format("  {}, which needs {}", plan_text(plan.plan, best.job.kind, true),
                               pretty(plan.memory))});
  for (const Unworkable& rule : ranking.unworkable)
    table.row({pretty_count(rule.plans), "more break a rule, such as " + to_string(rule.example)});
  return fmt::format("\nOf {}, {} were simulated\n", counted(ranking.considered, "plan"),
                     pretty_count(ranking.simulated)) +
         table.text();
}

std::string search_text(const api::Inputs& inputs, const api::Search& search) {
  const PlanRanking& ranking = search.ranking;
  const Job& job = inputs.scenario.workload.job;
  const bool serves = job.serves();
  TextTable table("rrrrrl");
  table.row(serves
                ? std::vector<std::string>{"request", "tokens/s", "p90 first token", "p90 a token",
                                           "cache", "plan"}
                : std::vector<std::string>{"time", "tokens/s", "TFLOP/s", "MFU", "memory", "plan"});
  std::string text;
  for (const Point& point : search.points) {
    if (!point.result) continue;
    const Result& r = *point.result;
    if (!r.fits())
      return fmt::format("None of the {} fits. The nearest:\n\n",
                         counted(ranking.considered, "plan")) +
             run_text(inputs, r);
    if (text.empty() && r.useful_tokens_per_s() == 0)
      text = "No plan meets the latency target at any load. The fastest for one client:\n";
    if (text.empty())
      text = paragraph(fmt::format(
          "Best plan for {} on {}: {}, at {}", r.workload, r.machine, plan_text(r, false),
          serves ? pretty_number(r.useful_tokens_per_s()) + " tokens/s" : pretty(r.time)));
    if (const auto& s = r.serving) {
      table.row({pretty(s->latency.mean), pretty_number(r.useful_tokens_per_s()),
                 pretty(s->ttft.p90), s->tpot ? pretty(s->tpot->p90) : "-",
                 percent(s->cache_occupancy),
                 plan_text(r, true) + (point.reason.empty() ? "" : " (" + point.reason + ")")});
      continue;
    }
    table.row({pretty(r.time), pretty_number(r.tokens_per_s), teraflops(r.flops_per_chip),
               percent(r.mfu()), pretty(r.memory.sum()), plan_text(r, true)});
  }
  if (serves && job.serving.target.given())
    text += paragraph(
        "Tokens/s are at the highest load that meets the target; the other columns are at the "
        "job's load.");
  return text + "\n" + table.text() + rejected_text(ranking, *search.points.front().result);
}

Status search_for_stack(const Arguments& arguments, const std::string& stack_name) {
  TrainingStack stack{};
  FieldTable table;
  Fields(table).choice("--emit", stack, "").set(stack_name);
  const api::Source machine = api::machine_source(arguments.operands[0]);
  const api::LaunchedSearch found = api::search_and_launch(
      machine, api::workload_source(arguments.operands[1]), arguments.settings, stack,
      static_cast<std::size_t>(arguments.count("top").value_or(10)), arguments.fidelity());
  warn(api::notes_on(found.search));
  const bool fits = !found.launch.empty();
  if (!fits && !arguments.json()) fmt::print(stderr, "{}", search_text(found.inputs, found.search));
  return finish(arguments, arguments.json() ? api::to_json(found) : found.launch,
                fits ? done : does_not_fit, "study",
                [&] { return api::save_search(arguments.database(), found.inputs, found.search); });
}

Status search(const Arguments& arguments) {
  if (const auto stack = arguments.text("emit")) return search_for_stack(arguments, *stack);
  const api::Inputs inputs =
      api::load(arguments.operands[0], arguments.operands[1], arguments.settings);
  const api::Search found = api::search(
      inputs, static_cast<std::size_t>(arguments.count("top").value_or(10)), arguments.fidelity());
  warn(api::notes_on(found));
  return finish(arguments, arguments.json() ? api::to_json(found) : search_text(inputs, found),
                found.ranking.fits && found.points.front().result->useful_tokens_per_s() > 0
                    ? done
                    : does_not_fit,
                "study", [&] { return api::save_search(arguments.database(), inputs, found); });
}

}  // namespace

const Command search_command{
    "search",
    "ARCH WORKLOAD [KEY=VALUE...]",
    "Find the fastest plans that fit",
    "The workload's own plan is set aside, and plan keys given here are held.\n\n"
    "  ridgesim search a100-sxm-80gb gpt-3-175b chips=4096 job.kind=train job.batch=1536 "
    "job.seq_len=2048\n"
    "  ridgesim search llama3-cluster llama-3.1-405b-pretrain plan.tp=8",
    2,
    2,
    false,
    [](po::options_description& options) {
      options.add_options()("top", po::value<std::string>()->value_name("N"),
                            "plans to keep (default 10)")(
          "emit", po::value<std::string>()->value_name("STACK"),
          "print the best training plan as a launch for megatron or torchtitan");
    },
    search};

}  // namespace ridgesim::cli
