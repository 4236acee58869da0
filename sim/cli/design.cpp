#include "api/design.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "api/json.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "cli/command.hpp"
#include "cli/design_text.hpp"
#include "cli/progress.hpp"
#include "cli/python.hpp"

namespace ridgesim::cli {
namespace {

std::vector<double> weights_in(const Arguments& arguments) {
  std::vector<double> weights;
  try {
    for (const std::string& item : split(arguments.text("weights").value_or(""), ",:"))
      weights.push_back(parse_number(item));
  } catch (const InputError& error) {
    throw InputError("weights", error.what());
  }
  return weights;
}

api::DesignPlan design_plan_of(const Arguments& arguments) {
  const api::DesignOptions options{.arguments = arguments.settings,
                                   .require = arguments.texts("require"),
                                   .maximize = arguments.texts("maximize"),
                                   .minimize = arguments.texts("minimize"),
                                   .show = arguments.texts("show"),
                                   .weights = weights_in(arguments),
                                   .evaluations = arguments.count("evaluations"),
                                   .seed = arguments.count("seed", 0),
                                   .replan = arguments.flag("replan"),
                                   .quick = arguments.flag("quick"),
                                   .fidelity = arguments.fidelity()};
  if (arguments.operands.size() == 1) return api::plan_design_study(arguments.operands[0], options);
  const std::vector<api::Source> machines = sources_of(arguments.operands[0], api::machine_source);
  if (machines.size() != 1)
    throw InputError("", "a design starts from one machine; to choose among chips, add chip=A,B");
  return api::plan_design(machines.front(), sources_of(arguments.operands[1], api::workload_source),
                          options);
}

void write_best(const api::DesignOutcome& outcome, const std::string& path) {
  const api::Source best =
      api::redesigned({false, outcome.plan.machine}, outcome.machine_settings(),
                      std::filesystem::path(path).stem().string());
  api::write_file(path, api::describe_source(best).yaml);
  const Settings written = outcome.machine_settings();
  for (const Summary& run : outcome.best().runs) {
    std::string keys;
    for (const auto& setting : run.settings) {
      if (std::ranges::count(written, setting) == 0)
        keys +=
            fmt::format(setting.second.find(' ') == std::string::npos ? fmt::runtime(" {}={}")
                                                                      : fmt::runtime(" '{}={}'"),
                        setting.first, setting.second);
    }
    if (!keys.empty())
      warn({fmt::format("{} is only the machine; to get the design's figures for {}, run it with{}",
                        path, run.workload, keys)});
  }
}

Status design(const Arguments& arguments) {
  std::optional<PythonRelay> relay;
  if (const auto address = arguments.text("scheduler"))
    relay.emplace(std::vector<std::string>{"relay", *address});
  const api::DesignPlan plan = design_plan_of(arguments);
  const std::string database = arguments.flag("no-db") ? "" : arguments.database();
  std::optional<Progress> progress(
      std::in_place, std::llround(std::min(real(plan.evaluations), plan.space->size())));
  const auto on_progress = [&](Count evaluations) {
    if (evaluations > 0) progress->advance(evaluations);
  };
  api::DesignHooks hooks{database, on_progress, {}};
  if (relay) {
    relay->tell(api::pack(plan.space->mix()));
    hooks.remote = [&](std::span<const RunOrder> orders) {
      return api::unpack_points({relay->ask(fmt::format("[{}]\n", fmt::join(orders, ",")))});
    };
  }
  api::DesignOutcome outcome;
  interruptibly([&] { outcome = api::design(plan, hooks); },
                [&] {
                  return fmt::format("stopped after {}{}", counted(progress->done(), "evaluation"),
                                     database.empty() ? "" : "; the same command resumes");
                },
                [&] { progress->draw(); });
  progress.reset();

  warn(outcome.warnings);
  const Status status =
      finish(arguments, arguments.json() ? api::to_json(outcome) : design_text(outcome),
             outcome.front.empty() ? does_not_fit : done, "study", [&] {
               if (!outcome.store_error.empty()) throw StoreError(outcome.store_error);
               return outcome.study.value_or(0);
             });
  if (const auto path = arguments.text("out"); path && outcome.front.empty()) {
    warn({*path + " was not written, since no design is feasible"});
  } else if (path) {
    write_best(outcome, *path);
  }
  return status;
}

}  // namespace

const Command design_command{
    "design",
    "ARCH WORKLOAD KEY=LO..HI KEY=A,B,C... | STUDY",
    "Search for the best buildable design, and explain it",
    "A range with no step is whole or continuous, as its key is. Several workloads, with commas\n"
    "between them, are a mix, and 2.job.kind=train sets a key of the second alone. RESULT is any\n"
    "scalar of `run` (`ridgesim list --keys`). Designs are stored as they finish, and the same "
    "command\nresumes. It exits with 3 if no design is feasible.\n\n"
    "  ridgesim design l40s llama-3.1-8b chip.cores.count=64..192 chip.clock=1..2GHz "
    "--require 'tpp<4800'\n"
    "  ridgesim design dgx-h100 llama-3.1-70b,qwen3-32b chip.memory.stacks=2..6 --weights 3,1",
    1,
    2,
    false,
    [](po::options_description& options) {
      declare_aims(options);
      const auto value = [](const char* name) {
        return po::value<std::string>()->value_name(name);
      };
      options.add_options()("evaluations", value("N"), "the designs to simulate (default 1,000)")(
          "seed", value("N"), "the search's seed (default 1)")(
          "weights", value("A,B,..."), "of the workloads in the mix (default equal)")(
          "replan", "choose the plan for each design, even if the workload has its own")(
          "quick", "leave out the explanation")("out", value("FILE"),
                                                "write the best design as a description")(
          "scheduler", value("ADDRESS"), "simulate on this Dask cluster");
    },
    design};

}  // namespace ridgesim::cli
