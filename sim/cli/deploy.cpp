#include "api/deploy.hpp"

#include "cli/command.hpp"
#include "cli/deploy_text.hpp"
#include "cli/progress.hpp"

namespace ridgesim::cli {
namespace {

api::Deployments search_deployments(const Arguments& arguments) {
  std::atomic<double> share = 0;
  api::DeployOptions options{.checkpoint = arguments.text("checkpoint").value_or(""),
                             .done = &share};
  if (const auto stack = arguments.text("emit")) {
    FieldTable table;
    Fields(table).choice("--emit", options.emit.emplace(), "").set(*stack);
  }
  if (arguments.fidelity() != Fidelity::fast)
    throw InputError(
        "--fidelity",
        "a search is always fast; give its settings to `ridgesim run` for a detailed one");
  const std::vector<api::Source> machines = sources_of(arguments.operands[0], api::machine_source);
  const api::Source workload = api::workload_source(arguments.operands[1]);
  constexpr Count steps = 100;
  Progress progress(steps);
  api::Deployments found;
  interruptibly([&] { found = api::deploy(machines, workload, arguments.settings, options); },
                [] { return "stopped; nothing was stored"; },
                [&] {
                  const Count more = static_cast<Count>(share * steps) - progress.done();
                  if (more > 0) progress.advance(more);
                  progress.draw();
                });
  return found;
}

Status deploy(const Arguments& arguments) {
  const api::Deployments found = search_deployments(arguments);
  warn(found.warnings);
  std::string output = arguments.json() ? api::to_json(found) : found.launch;
  if (!arguments.json() && !arguments.flag("emit")) output = deploy_text(found);
  for (const MachineDeployments& own : found.machines) {
    if (output.empty())
      warn({"there is nothing to launch on " + own.machine + ", because " + own.reason});
  }
  return finish(arguments, output, found.winner ? done : does_not_fit, "study",
                [&] { return api::save_deployments(arguments.database(), found); });
}

}  // namespace

const Command deploy_command{
    "deploy",
    "ARCH WORKLOAD [KEY=VALUE...]",
    "Find the best way to serve a model, and how to launch it",
    "It searches one pool and two, their sizes and plans, the batch limits, the draft and the "
    "load.\n"
    "With job.rate or job.trace it finds the fewest chips, and otherwise the most tokens a second "
    "on\n"
    "the machine's. ARCH may be a list. Keys given here are held. The exit status is 3 if nothing "
    "meets\n"
    "the target.\n\n"
    "  ridgesim deploy dgx-h100 llama-3.1-70b chips=32 job.target.ttft=1s job.target.tpot=30ms\n"
    "  ridgesim deploy dgx-h100,dgx-b200,mi300x-node llama-3.1-70b-serve job.rate=40\n"
    "  ridgesim deploy gb200-nvl72 deepseek-v3 job.target.tpot=25ms --emit sglang",
    2,
    2,
    false,
    [](po::options_description& options) {
      options.add_options()("emit", po::value<std::string>()->value_name("STACK"),
                            "print the launch commands for vllm, sglang or trtllm")(
          "checkpoint", po::value<std::string>()->value_name("NAME"),
          "what they load (default: the model's name)");
    },
    deploy};

}  // namespace ridgesim::cli
