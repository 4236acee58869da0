#include "api/store.hpp"
#include "cli/command.hpp"
#include "cli/run_text.hpp"

namespace ridgesim::cli {
namespace {

Status run(const Arguments& arguments) {
  const api::Inputs inputs =
      api::load(arguments.operands[0], arguments.operands[1], arguments.settings);
  if (arguments.flag("requests") && !inputs.scenario.workload.job.serves())
    throw InputError("--requests", "needs a job that serves; give job.kind=serve");
  Trace trace;
  std::vector<RequestRecord> requests;
  const Result result =
      api::run(inputs, {.fidelity = arguments.fidelity(),
                        .trace = arguments.flag("trace") ? &trace : nullptr,
                        .curve = !arguments.flag("quick"),
                        .sensitivity = !arguments.flag("quick"),
                        .requests = arguments.flag("requests") ? &requests : nullptr});
  warn(result.warnings);
  const Status status = finish(
      arguments,
      arguments.json() ? api::to_json(result) : run_text(inputs, result, arguments.flag("full")),
      result.fits() ? done : does_not_fit, "run",
      [&] { return api::save_run(arguments.database(), inputs, result); });
  save_trace(arguments, trace);
  if (const auto path = arguments.text("requests")) api::write_requests(requests, *path);
  return status;
}

}  // namespace

const Command run_command{
    "run",
    "ARCH WORKLOAD [KEY=VALUE...]",
    "Simulate a workload on a machine, and say where the time goes",
    "ARCH is a chip or a system. WORKLOAD is a job, a model or a Hugging Face config.json. Each is "
    "a\n"
    "preset (`ridgesim list`) or a file. KEY=VALUE changes any key (`ridgesim list --keys`), and "
    "what\n"
    "the plan leaves out is chosen. The exit status is 3 if the workload does not fit in "
    "memory.\n\n"
    "  ridgesim run llama3-cluster llama-3.1-405b-pretrain\n"
    "  ridgesim run dgx-h100 config.json job.batch=32 job.input_len=4096 job.dtype=fp8\n"
    "  ridgesim run b200 llama-3.1-8b chips=64 job.kind=train chip.memory.stacks=6\n"
    "  ridgesim run dgx-h100 llama-3.1-70b job.kind=serve job.rate=10 job.target.tpot=30ms",
    2,
    2,
    true,
    [](po::options_description& options) {
      options.add_options()("full",
                            "also print the roofline, operators, memory, network, energy and cost")(
          "quick", "leave out the sensitivities and the serving curve")(
          "requests", po::value<std::string>()->value_name("FILE"),
          "serving: write the times of each request, as CSV");
    },
    run};

}  // namespace ridgesim::cli
