#include "cli/command.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdio>
#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"

namespace ridgesim::cli {

std::optional<std::string> Arguments::text(const char* name) const {
  return flag(name) ? std::optional(options[name].as<std::string>()) : std::nullopt;
}

std::vector<std::string> Arguments::texts(const char* name) const {
  return flag(name) ? options[name].as<std::vector<std::string>>() : std::vector<std::string>{};
}

std::optional<Count> Arguments::count(const char* name, double least) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  Count value = 0;
  FieldTable table;
  Fields(table).number(fmt::format("--{}", name), value, least, 1e15, "").set(*given);
  return value;
}

Fidelity Arguments::fidelity() const {
  Fidelity value = Fidelity::fast;
  FieldTable table;
  Fields(table).choice("--fidelity", value, "").set(text("fidelity").value_or("fast"));
  return value;
}

std::vector<api::Source> sources_of(const std::string& names,
                                    api::Source (*read)(const std::string&)) {
  std::error_code ignored;
  std::vector<api::Source> sources;
  for (const std::string& name :
       std::filesystem::exists(names, ignored) ? std::vector{names} : split(names, ","))
    sources.push_back(read(name));
  return sources;
}

Status finish(const Arguments& arguments, const std::string& output, Status status,
              const char* what, const std::function<Count()>& save) {
  fmt::print("{}", output);
  (void)std::fflush(stdout);
  if (arguments.flag("no-db")) return status;
  const Count id = save();
  // Launch commands go to a shell, so nothing else may be among them.
  if (!arguments.json())
    fmt::print(arguments.flag("emit") ? stderr : stdout, "\nSaved as {} {} in {}.\n", what, id,
               arguments.database());
  return status;
}

void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) fmt::print(stderr, "ridgesim: note: {}\n", warning);
}

void save_trace(const Arguments& arguments, const Trace& trace) {
  const auto path = arguments.text("trace");
  if (!path) return;
  api::write_trace(trace, *path);
  warn({fmt::format("wrote {}; open it in Perfetto (ui.perfetto.dev)", *path)});
  if (trace.dropped > 0)
    warn({fmt::format("the trace holds only its first {} spans", pretty_count(Trace::limit))});
}

}  // namespace ridgesim::cli
