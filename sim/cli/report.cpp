#include "cli/command.hpp"
#include "cli/python.hpp"

namespace ridgesim::cli {

namespace {

Status report(const Arguments& arguments) {
  if (!arguments.settings.empty())
    throw InputError(
        "",
        "`report` takes no settings; give them to `run` or `sweep`, and report what that stores");
  const auto study = arguments.count("study");
  if (study && !arguments.operands.empty())
    throw InputError("--study", "names a second subject; give one");
  become_python({"report", arguments.operands.empty() ? "" : arguments.operands.front(),
                 study ? std::to_string(*study) : "", arguments.database(),
                 arguments.text("out").value_or("report.html"),
                 arguments.flag("no-db") ? "" : "store", arguments.json() ? "json" : ""});
}

}  // namespace

const Command report_command{
    "report",
    "[RUN|STUDY]",
    "Write a run or a study as one HTML page",
    "RUN is a stored run's id. STUDY is a stored study's name, or a study preset or file, which "
    "is\nthen run. With neither, the page is of whatever was stored last. It works offline. This "
    "needs the\nPython package.\n\n  ridgesim report 1 --out run.html\n  ridgesim report --study 1 "
    "--out study.html",
    0,
    1,
    false,
    [](po::options_description& options) {
      options.add_options()("out", po::value<std::string>()->value_name("FILE"),
                            "where to write it (default report.html)")(
          "study", po::value<std::string>()->value_name("ID"), "a stored study");
    },
    report};

}  // namespace ridgesim::cli
