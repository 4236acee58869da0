#include <fmt/format.h>

#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {
namespace {

std::string calibration_text(const api::Calibration& c) {
  std::string text = fmt::format("Mean error on the {} calibrated with: {} before, {} after\n",
                                 counted(c.fitted_after.rows, "row"), percent(c.fitted_before.mean),
                                 percent(c.fitted_after.mean));
  if (c.held_after.rows > 0) {
    text += fmt::format("Mean error on the {} held back: {} before, {} after\n",
                        counted(c.held_after.rows, "row"), percent(c.held_before.mean),
                        percent(c.held_after.mean));
  }
  TextTable table("llrrrl");
  table.row({"", "key", "before", "after", "+/-", "bounds"});
  std::string doubts;
  for (const Parameter& p : c.parameters) {
    table.row({std::filesystem::path(p.where.file).stem().string(), p.key,
               fmt::format("{:.3g}", p.before), p.text(), fmt::format("{:.2g}", p.standard_error),
               fmt::format("{:g} to {:g}", p.least, p.most)});
    if (!p.doubt().empty()) doubts += paragraph(p.key + ": " + p.doubt(), 2);
  }
  return text + "\n" + table.text() +
         (doubts.empty() ? "" : "\nNot pinned down by these rows\n" + doubts);
}

std::vector<std::string> list_option(const Arguments& arguments, const char* name) {
  return split(join(arguments.texts(name), ","), ",");
}

Status calibrate(const Arguments& arguments) {
  api::CalibrationRequest request{arguments.operands,
                                  arguments.texts("where"),
                                  arguments.settings,
                                  list_option(arguments, "fit"),
                                  list_option(arguments, "refit"),
                                  arguments.flag("restart")};
  request.metrics = list_option(arguments, "metric");

  if (arguments.fidelity() != Fidelity::fast)
    throw InputError("--fidelity", "calibration uses `fast`; leave it out");
  for (const std::string& held : arguments.texts("hold")) {
    FieldTable table;
    held.find('=') != std::string::npos
        ? request.held.push_back(held)
        : Fields(table).number("--hold", request.held_share, 0, 0.9, "").set(held);
  }
  const api::Calibration calibration = api::calibrate(request);
  warn(calibration.notices);
  fmt::print("{}", arguments.json() ? api::to_json(calibration) : calibration_text(calibration));
  if (arguments.flag("dry-run")) return done;
  auto files = calibration.rewritten;
  if (request.refit.empty())
    files = {{arguments.text("out").value_or("calibrated.yaml"), calibration.yaml}};
  for (const auto& [path, text] : files) {
    api::write_file(path, text);
    warn({"wrote " + path});
  }
  return done;
}

}  // namespace

const Command calibrate_command{
    "calibrate",
    "FILE.csv... [KEY=VALUE...]",
    "Set a chip's constants from measurements, within their bounds",
    "Writes a small description that extends the rows' chip. Without --fit, it sets the chip's and "
    "the\n"
    "links' constants that the rows depend on. A fifth of the rows is held back to test the "
    "result.\n\n"
    "  ridgesim calibrate timings.csv --where chip=h100-sxm --out my-h100.yaml\n"
    "  ridgesim calibrate timings.csv --fit chip.memory.efficiency,chip.kernel_latency",
    1,
    100,
    false,
    [](po::options_description& options) {
      using Texts = std::vector<std::string>;
      options.add_options()("fit", po::value<Texts>()->value_name("KEY,..."),
                            "the keys to calibrate")("out",
                                                     po::value<std::string>()->value_name("FILE"),
                                                     "where to write (default calibrated.yaml)")(
          "where", po::value<Texts>()->value_name("COL=A,B"),
          "only these rows (COL!=A,B for the others)")(
          "hold", po::value<Texts>()->value_name("SHARE|COL=A"),
          "rows to keep out of the calibration (default 0.2)")(
          "metric", po::value<Texts>()->value_name("COLUMN,..."),
          "use only these measured columns (default all)")(
          "refit", po::value<Texts>()->value_name("FILE,..."),
          "calibrate the lines marked '# fitted' in these files, and rewrite them")(
          "restart", "start from each key's default, not its present value")("dry-run",
                                                                             "write nothing");
    },
    calibrate};

}  // namespace ridgesim::cli
