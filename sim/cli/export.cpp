#include <fmt/format.h>

#include <filesystem>

#include "api/store.hpp"
#include "cli/command.hpp"
#include "cli/progress.hpp"

namespace ridgesim::cli {

namespace {

Status export_runs(const Arguments& arguments) {
  if (!arguments.settings.empty())
    throw InputError("",
                     "`export` takes no settings; filter with --machine, --workload or --study");
  if (!arguments.operands.empty() && arguments.flag("out"))
    throw InputError("--out", "names a second file; give one");
  const auto path = arguments.operands.empty() ? arguments.text("out") : arguments.operands.front();
  api::ExportFormat format = arguments.json() || (path && path->ends_with(".json"))
                                 ? api::ExportFormat::json
                                 : api::ExportFormat::csv;
  const std::string extension = std::filesystem::path(path.value_or("")).extension().string();
  if (!extension.empty() && extension != ".csv" && extension != ".json" &&
      !arguments.flag("format") && !arguments.json())
    throw InputError({*path}, "", "is named as neither CSV nor JSON; rename it, or give --format");
  FieldTable fields;
  if (const auto given = arguments.text("format"))
    Fields(fields).choice("--format", format, "").set(*given);
  const std::string table = arguments.text("table").value_or("results");
  if (path) {
    interruptibly(
        [&] { api::export_file(arguments.database(), table, filter_of(arguments), format, *path); },
        [&] { return "stopped, and " + *path + " was left as it was"; });
    warn({"wrote " + *path});
  } else {
    api::export_table(arguments.database(), table, filter_of(arguments), format,
                      [](std::string_view piece) { fmt::print("{}", piece); });
  }
  return done;
}

}  // namespace

const Command export_command{"export",
                             "[FILE]",
                             "Write stored runs as CSV or JSON",
                             "Without a FILE it prints them. Text that a spreadsheet would run as "
                             "a formula is kept as text.\n\n  ridgesim export runs.csv --study 1\n "
                             " ridgesim export --table ladder --out ladders.csv",
                             0,
                             1,
                             false,
                             [](po::options_description& options) {
                               declare_filter(options);
                               options.add_options()("out",
                                                     po::value<std::string>()->value_name("FILE"),
                                                     "the same as FILE")(
                                   "format", po::value<std::string>()->value_name("F"),
                                   "csv or json (default: by the file's name, or csv)")(
                                   "table", po::value<std::string>()->value_name("NAME"),
                                   "results (the default), operators, ladder, roofline, memory, "
                                   "bounds, energy, sensitivity or serving_curve");
                             },
                             export_runs};

}  // namespace ridgesim::cli
