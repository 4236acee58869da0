#include "cli/command.hpp"
#include "cli/python.hpp"

namespace ridgesim::cli {
namespace {

Status explore(const Arguments& arguments) {
  if (arguments.operands.size() == 1)
    throw InputError("", "`explore` takes a machine and a workload, or neither");
  constexpr Count highest_port = 65535;
  const Count port = arguments.count("port", 0).value_or(0);
  if (port > highest_port) throw InputError("--port", "is out of range; give 0 to 65535");
  if (arguments.fidelity() != Fidelity::fast)
    throw InputError("--fidelity", "is always fast in the explorer; leave it out");
  std::vector<std::string> words{"explore",
                                 arguments.operands.empty() ? "" : arguments.operands[0],
                                 arguments.operands.empty() ? "" : arguments.operands[1],
                                 arguments.flag("no-db") ? "" : arguments.text("db").value_or(""),
                                 std::to_string(port),
                                 arguments.flag("no-browser") ? "" : "browser",
                                 arguments.json() ? "json" : ""};
  words.insert(words.end(), arguments.settings.begin(), arguments.settings.end());
  become_python(words);
}

}  // namespace

const Command explore_command{
    "explore",
    "[ARCH WORKLOAD] [KEY=VALUE...]",
    "Move sliders on a design in the browser, and watch the answers follow",
    "The page is served on this computer alone, and needs no network. It offers the presets and "
    "the\nfiles that are named here, and reads no others, so name a database with --db FILE to "
    "open "
    "its\nsweeps and fronts. Ctrl-C stops it. This needs the Python package with its `explore` "
    "extra.",
    0,
    2,
    false,
    [](po::options_description& options) {
      options.add_options()("port", po::value<std::string>()->value_name("N"),
                            "where to listen (default: any free port)")("no-browser",
                                                                        "only print the address");
    },
    explore};

}  // namespace ridgesim::cli
