#include <fmt/format.h>

#include <algorithm>

#include "api/store.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/run_text.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {
namespace {

/// As many of the last settings as there is room for, which in a sweep are the swept ones.
std::string plain_settings(std::string json) {
  std::erase_if(json, [](char c) { return c == '{' || c == '}' || c == '"' || c == ' '; });
  const std::vector<std::string> pairs = split(json, ",");
  std::string text;
  for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
    const auto idle = split(":0 :1 :false :none :1f1b", " ");
    const bool says_nothing =
        pair->starts_with("plan.order") ||
        std::ranges::any_of(idle, [&](const std::string& end) { return pair->ends_with(end); });
    if (pair->starts_with("plan.") && says_nothing) continue;
    std::string own = pair->substr(pair->rfind('.', pair->find(':')) + 1);
    std::ranges::replace(own, ':', '=');
    constexpr std::size_t room = 14;
    if (!text.empty() && text.size() + own.size() > room) return ".. " + text;
    text.insert(0, own + " ");
  }
  return text;
}

std::string runs_text(const SqlTable& runs) {
  TextTable table("rrllrrrrl");
  table.row({"id", "study", "machine", "workload", "chips", "time", "tokens/s", "MFU", "settings"});
  for (const SqlRow& row : runs.rows) {
    const auto cell = [&](const char* column) -> const SqlValue& {
      return row[static_cast<std::size_t>(
          std::find(runs.columns.begin(), runs.columns.end(), column) - runs.columns.begin())];
    };
    const auto whole = [&](const char* column) { return std::get<Count>(cell(column)); };
    const auto number = [&](const char* column) { return std::get<double>(cell(column)); };
    const bool fits = whole("fits") != 0;
    table.row({std::to_string(whole("id")),
               std::holds_alternative<Count>(cell("study")) ? std::to_string(whole("study")) : "-",
               std::get<std::string>(cell("machine")), std::get<std::string>(cell("workload")),
               pretty_count(whole("chips")), fits ? pretty(Seconds{number("time_s")}) : "no fit",
               fits ? pretty_number(number("tokens_per_s")) : "-",
               fits ? percent(number("mfu")) : "-",
               plain_settings(std::get<std::string>(cell("settings")))});
  }
  return table.text();
}

Status studies(const Arguments& arguments) {
  const SqlTable stored = api::stored_studies(arguments.database());
  TextTable table("rllrl");
  table.row({"study", "kind", "name", "runs", "created"});
  for (const SqlRow& row : stored.rows) {
    const auto text = [&](std::size_t index) { return std::get<std::string>(row[index]); };
    table.row({std::to_string(std::get<Count>(row[0])), text(1), text(2),
               pretty_count(std::get<Count>(row.back())), text(4)});
  }
  fmt::print("{}", arguments.json() ? api::to_json(stored) : table.text());
  return done;
}

Status repeat(const Arguments& arguments) {
  Count id = 0;
  FieldTable table;
  Fields(table).number("ID", id, 1, 1e15, "").set(arguments.operands.front());
  const api::StoredRun stored = api::stored_inputs(arguments.database(), id);
  if (arguments.flag("yaml")) {
    fmt::print("{}---\n{}", api::to_yaml(stored.inputs.scenario.machine),
               api::to_yaml(stored.inputs.scenario.workload));
    return done;
  }
  if (stored.version != api::version())
    warn({fmt::format("run {} was made by version {}, so its stored figures may differ from these",
                      id, stored.version)});
  const Result result = api::run(stored.inputs, {.fidelity = stored.fidelity, .sensitivity = true});
  fmt::print("{}", arguments.json() ? api::to_json(result) : run_text(stored.inputs, result));
  return result.fits() ? done : does_not_fit;
}

Status runs(const Arguments& arguments) {
  if (!arguments.settings.empty())
    throw InputError("", "`runs` takes no settings; filter with --machine, --workload or --study");
  if (!arguments.operands.empty()) return repeat(arguments);
  constexpr Count screenful = 40;
  const bool limited = !arguments.json() && !arguments.flag("last");
  if (arguments.flag("studies")) return studies(arguments);
  RunFilter filter = filter_of(arguments);
  if (limited) filter.last = screenful;
  const SqlTable stored = api::stored_runs(arguments.database(), filter);
  fmt::print("{}", arguments.json()
                       ? api::to_json(stored)
                       : (stored.rows.empty() ? "No stored run matches.\n" : runs_text(stored)));
  if (limited && std::ssize(stored.rows) == screenful)
    warn({"these are the latest 40; --last N shows more"});
  return done;
}

}  // namespace

void declare_filter(po::options_description& options) {
  options.add_options()("machine", po::value<std::string>()->value_name("TEXT"),
                        "only machines whose name has this in it")(
      "workload", po::value<std::string>()->value_name("TEXT"),
      "only workloads whose name has this in it")(
      "study", po::value<std::string>()->value_name("ID"), "only the points of this study")(
      "last", po::value<std::string>()->value_name("N"), "only the latest N")(
      "feasible", "only those that fit and keep their constraints")(
      "pareto", "only those on their sweep's Pareto front");
}

RunFilter filter_of(const Arguments& arguments) {
  return {std::nullopt,
          arguments.count("study"),
          arguments.count("last"),
          arguments.text("machine"),
          arguments.text("workload"),
          arguments.flag("feasible"),
          arguments.flag("pareto")};
}

const Command runs_command{
    "runs",
    "[ID]",
    "List the stored runs, or repeat one",
    "With an ID, the run is simulated again from its stored inputs and shown in full.\n\n  "
    "ridgesim runs --workload llama\n  ridgesim runs 1",
    0,
    1,
    false,
    [](po::options_description& options) {
      declare_filter(options);
      options.add_options()("studies", "list the studies instead")(
          "yaml", "with an ID: print its machine and workload");
    },
    runs};

}  // namespace ridgesim::cli
