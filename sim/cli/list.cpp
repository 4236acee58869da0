#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {
namespace {

Status list(const Arguments& arguments) {
  if (!arguments.settings.empty())
    throw InputError("", "`list` takes no settings; try `ridgesim show NAME KEY=VALUE`");
  if (arguments.flag("keys")) {
    fmt::print("{}", api::key_reference());
    return done;
  }
  if (const auto subject = arguments.text("schema")) {
    fmt::print("{}", api::json_schema(*subject));
    return done;
  }
  std::vector<api::PresetInfo> presets = api::list_presets();
  std::vector<std::string> kinds;
  for (const api::PresetInfo& preset : presets) {
    if (kinds.empty() || kinds.back() != preset.kind) kinds.push_back(preset.kind);
  }
  if (!arguments.operands.empty()) {
    const std::string& wanted = arguments.operands.front();
    std::erase_if(presets, [&](const api::PresetInfo& preset) { return preset.kind != wanted; });
    if (presets.empty())
      throw InputError("", fmt::format("there are no presets of kind '{}'; {}", wanted,
                                       suggestion(wanted, kinds)));
    kinds = {wanted};
  }
  if (arguments.json()) {
    fmt::print("{}", api::to_json(presets));
    return done;
  }
  for (const std::string& kind : kinds) {
    TextTable table("ll");
    for (const api::PresetInfo& preset : presets) {
      if (preset.kind == kind) table.row({preset.name, preset.description});
    }
    fmt::print("{}{}\n{}", kind == kinds.front() ? "" : "\n", kind, table.text());
  }
  return done;
}

}  // namespace

const Command list_command{
    "list",
    "[KIND]",
    "List the presets, or every key of a description",
    "KIND is chips, systems, software, links, memories, processes, models, jobs or studies.\n\n "
    " ridgesim list chips\n  ridgesim list --keys",
    0,
    1,
    false,
    [](po::options_description& options) {
      options.add_options()("keys", "print the reference of all keys")(
          "schema", po::value<std::string>()->value_name("OF"),
          "print the JSON Schema of a machine, workload or study");
    },
    list};

}  // namespace ridgesim::cli
