#include "cli/command.hpp"
#include "cli/python.hpp"

namespace ridgesim::cli {
namespace {

Status measure_device(const Arguments& arguments) {
  if (!arguments.settings.empty())
    throw InputError("", "`measure` takes no settings; give them to `validate` or `calibrate`");
  become_python({"measure", arguments.text("out").value_or("measured.csv"),
                 arguments.text("device").value_or(""), arguments.text("chip").value_or(""),
                 arguments.flag("quick") ? "quick" : "", arguments.json() ? "json" : ""});
}

}  // namespace

const Command measure_command{
    "measure",
    "",
    "Time kernels on this computer's own device, for `calibrate`",
    "It times products, attention, vector operators and sustained loads through PyTorch, with "
    "watts "
    "where\nNVML gives them, and changes no setting of the device. For a CPU, it also writes a "
    "description to\nstart from. This needs the Python package with its `torch` extra.\n\n"
    "  ridgesim measure --out mine.csv\n"
    "  ridgesim calibrate mine.csv --out mine.yaml",
    0,
    0,
    false,
    [](po::options_description& options) {
      const auto text = [](const char* name) { return po::value<std::string>()->value_name(name); };
      options.add_options()("out", text("FILE"), "where to write the table (default measured.csv)")(
          "device", text("NAME"), "such as cuda:1 or cpu (default: the first GPU, or the CPU)")(
          "chip", text("ARCH"), "the description of the device (default: found from its name)")(
          "quick", "fewer shapes and repeats, to try it out");
    },
    measure_device};

}  // namespace ridgesim::cli
