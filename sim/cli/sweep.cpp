#include "api/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/json.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/progress.hpp"
#include "cli/python.hpp"
#include "cli/sweep_text.hpp"

namespace ridgesim::cli {

namespace {

api::Sweep plan_of(const Arguments& arguments) {
  const api::SweepOptions options{arguments.settings,          arguments.count("samples"),
                                  arguments.count("seed", 0),  arguments.texts("require"),
                                  arguments.texts("maximize"), arguments.texts("minimize"),
                                  arguments.texts("show"),     arguments.fidelity(),
                                  arguments.flag("detail"),    arguments.flag("sensitivity")};
  if (arguments.operands.size() == 1) return api::plan_study(arguments.operands[0], options);
  const std::vector<api::Source> machines = sources_of(arguments.operands[0], api::machine_source);
  return api::plan_sweep(machines, sources_of(arguments.operands[1], api::workload_source),
                         options);
}

/// Returns whether to go on.
bool announce(const Arguments& arguments, const api::Sweep& plan) {
  constexpr Count surely_short = 200;
  if (plan.size() <= surely_short && !arguments.flag("dry-run")) return true;
  const Seconds time = api::estimate(plan);
  const std::string size =
      fmt::format("{} will take about {}", counted(plan.size(), "point"),
                  pretty(time) + (arguments.flag("scheduler") ? " on this machine alone" : ""));
  if (arguments.flag("dry-run")) {
    fmt::print("{}\n", arguments.json() ? fmt::format(R"({{"size": {}, "estimated_time_s": {}}})",
                                                      plan.size(), time.value)
                                        : size + ".");
    return false;
  }
  constexpr Seconds day{86400};
  if (time > day && !arguments.flag("force") && !arguments.flag("scheduler"))
    throw InputError(
        "",
        size +
            "; use larger steps, --samples N or --scheduler ADDRESS, or --force to start anyway");
  if (time > Seconds{5})
    warn({size + (arguments.flag("no-db") ? "" : "; if you stop it, the same command resumes")});
  return true;
}

Status sweep(const Arguments& arguments) {
  std::optional<PythonRelay> relay;
  if (const auto address = arguments.text("scheduler"); address && !arguments.flag("dry-run"))
    relay.emplace(std::vector<std::string>{"relay", *address});
  const api::Sweep plan = plan_of(arguments);
  if (!announce(arguments, plan)) return done;

  // JSON for more points than are kept is written as they come.
  const bool streams = arguments.json() && plan.size() > api::SweepOutcome::most_kept;
  const std::string database = arguments.flag("no-db") ? "" : arguments.database();
  std::optional<Progress> progress(std::in_place, plan.size());
  const auto on_points = [&](std::span<const Summary> points) {
    if (streams) {
      const std::string list = api::to_json(points);
      fmt::print("{}{}", progress->done() == 0 ? "{\"points\": [\n" : ",",
                 std::string_view(list).substr(1, list.size() - 2));
    }
    progress->advance(std::ssize(points));
  };
  api::SweepHooks hooks{database, on_points, {}};
  if (relay) {
    relay->tell(api::pack(plan.sweeper->space()));
    hooks.remote = [&](std::span<const Count> places) {
      return api::unpack_points({relay->ask(fmt::format("[{}]\n", fmt::join(places, ",")))});
    };
  }
  api::SweepOutcome outcome;
  interruptibly([&] { outcome = api::sweep(plan, hooks); },
                [&] {
                  return fmt::format("stopped after {} of {}{}", pretty_count(progress->done()),
                                     counted(plan.size(), "point"),
                                     database.empty() ? "" : "; the same command resumes");
                },
                [&] { progress->draw(); });
  progress.reset();

  warn(outcome.warnings);
  const std::string output = !arguments.json() ? sweep_text(outcome)
                             : streams         ? "]," + api::to_json(outcome).substr(1)
                                               : api::to_json(outcome);
  return finish(arguments, output, outcome.feasible > 0 ? done : does_not_fit, "study", [&] {
    if (!outcome.store_error.empty()) throw StoreError(outcome.store_error);
    return outcome.study.value_or(0);
  });
}

}  // namespace

void declare_aims(po::options_description& options) {
  const auto list = [](const char* name) {
    return po::value<std::vector<std::string>>()->value_name(name);
  };
  options.add_options()("require", list("'RESULT<=X'"), "a constraint; may be repeated")(
      "maximize", list("RESULT"), "an objective; two or more give a Pareto front")(
      "minimize", list("RESULT"), "likewise")("show", list("RESULT,..."), "the table's columns");
}

const Command sweep_command{
    "sweep",
    "ARCH WORKLOAD KEY=A,B,C KEY=LO..HI:STEP... | STUDY",
    "Run every combination of some keys, and find the best",
    "ARCH and WORKLOAD may be lists. STUDY is a preset (`ridgesim list studies`) or a file, whose "
    "keys\nKEY=VALUE changes. A range may grow by a factor, as in 8..1024:x2. RESULT is any scalar "
    "of `run`\n(`ridgesim list --keys`). Points are stored as they finish, and the same command "
    "resumes.\n\n"
    "  ridgesim sweep dgx-h100 llama-3.1-70b-chat chip.memory.stacks=3..8 chip.cores.count=66,132\n"
    "  ridgesim sweep h100-sxm,b200,mi300x llama-3.1-8b job.batch=1..256:x4\n"
    "  ridgesim sweep h100-sxm llama-3.1-8b chip.clock=1..2GHz --samples 200 --minimize "
    "joules_per_token\n"
    "  ridgesim sweep dgx-h100 llama-3.1-70b chip.cores.count=64..192:8 --require 'area_mm2<=800'",
    1,
    2,
    false,
    [](po::options_description& options) {
      declare_aims(options);
      options.add_options()("samples", po::value<std::string>()->value_name("N"),
                            "a Latin hypercube of N points, in place of the grid")(
          "seed", po::value<std::string>()->value_name("N"), "the hypercube's seed (default 1)")(
          "detail", "store each point's operators and ladder too")(
          "sensitivity", "find what 10% more of each resource buys at each point")(
          "dry-run", "only say how many points there are, and how long they take")(
          "force", "start even if it will take more than a day")(
          "scheduler", po::value<std::string>()->value_name("ADDRESS"),
          "simulate on this Dask cluster");
    },
    sweep};

}  // namespace ridgesim::cli
