#include <fmt/format.h>

#include "api/store.hpp"
#include "base/format.hpp"
#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "cli/run_text.hpp"

namespace ridgesim::cli {
namespace {

std::string search_text(const api::Inputs& inputs, const api::Search& search) {
  const PlanRanking& ranking = search.ranking;
  TextTable table("rrrrrl");
  table.row({"time", "tokens/s", "TFLOP/s", "MFU", "memory", "plan"});
  std::string text;
  for (const Point& point : search.points) {
    if (!point.result) continue;
    const Result& r = *point.result;
    if (!r.fits())
      return fmt::format("None of the {} fits. The nearest:\n\n",
                         counted(ranking.considered, "plan")) +
             run_text(inputs, r);
    if (text.empty())
      text = paragraph(fmt::format("Best plan for {} on {}: {}, at {}", r.workload, r.machine,
                                   plan_text(r, false), pretty(r.time)));
    table.row({pretty(r.time), pretty_number(r.tokens_per_s), teraflops(r.flops_per_chip),
               percent(r.mfu()), pretty(r.memory.sum()), plan_text(r, true)});
  }
  return text + "\n" + table.text() + "\n" +
         paragraph(fmt::format("Of {}, {} were simulated, {} did not fit in memory, and a lower "
                               "bound on their time ruled out {}.",
                               counted(ranking.considered, "plan"), pretty_count(ranking.simulated),
                               pretty_count(ranking.too_large), pretty_count(ranking.pruned)));
}

Status search(const Arguments& arguments) {
  const api::Inputs inputs =
      api::load(arguments.operands[0], arguments.operands[1], arguments.settings);
  const api::Search found = api::search(
      inputs, static_cast<std::size_t>(arguments.count("top").value_or(10)), arguments.fidelity());
  return finish(arguments, arguments.json() ? api::to_json(found) : search_text(inputs, found),
                found.ranking.fits ? done : does_not_fit, "study",
                [&] { return api::save_search(arguments.database(), inputs, found); });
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
                            "plans to keep (default 10)");
    },
    search};

}  // namespace ridgesim::cli
