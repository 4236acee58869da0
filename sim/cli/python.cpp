#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "cli/command.hpp"

namespace ridgesim::cli {

// pip puts this program beside its Python, and `./dev` keeps one in the checkout.
void hand_to_python(const Arguments& arguments, const char* command, const char* extra) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  const std::string missing = fmt::format(
      "this needs the Python package; in ridgesim's source folder, run `pip install '.{}'`, or "
      "`./dev python`",
      extra);
  const std::string script = fmt::format(
      "import importlib.util, sys\n"
      "sys.path.remove('') if '' in sys.path else None\n"
      "if not importlib.util.find_spec('ridgesim'): sys.exit(\"ridgesim: {}\")\n"
      "from ridgesim.cli import main\n"
      "sys.exit(main(sys.argv[1:]))",
      missing);
  for (const fs::path& python :
       {folder / "python3", folder / ".." / ".venv" / "bin" / "python3", fs::path("python3")}) {
    std::vector<std::string> words{python.lexically_normal().string(), "-c", script, command};
    words.insert(words.end(), arguments.words.begin(), arguments.words.end());
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    execvp(pointers.front(), pointers.data());
  }
  throw std::runtime_error(missing);
}

const Command report_command{
    "report",
    "[RUN|STUDY]",
    "Write a stored run or study as one HTML page",
    "RUN is a run's id. STUDY is a stored study's name, `study:ID`, or a study preset or file, "
    "which\nis then run. With neither, the page is of whatever was stored last. The page works "
    "offline. This\nneeds the Python package.\n\n  ridgesim report 1 --out run.html\n  ridgesim "
    "report --study 1 --out study.html",
    0,
    1,
    false,
    [](po::options_description& options) {
      options.add_options()("out", po::value<std::string>()->value_name("FILE"),
                            "where to write it (default report.html)")(
          "study", po::value<std::string>()->value_name("ID"), "a stored study");
    },
    [](const Arguments& arguments) -> Status { hand_to_python(arguments, "report", ""); }};

}  // namespace ridgesim::cli
