#include <fmt/format.h>

#include <filesystem>

#include "cli/command.hpp"
#include "cli/python.hpp"
#include "cli/workload_text.hpp"

namespace ridgesim::cli {
namespace {

Status import_file(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  const auto out = arguments.text("out");
  std::error_code ignored;
  if (out && std::filesystem::equivalent(*out, path, ignored))
    throw InputError({*out}, "--out", "is the file to import; name another file");
  const std::string yaml = imported_yaml(path, arguments.settings);
  const api::Description description = api::describe_source(api::parse_source(yaml, true, path));
  if (out) api::write_file(*out, yaml);

  if (arguments.json()) {
    fmt::print("{}", api::to_json(description));
  } else if (out) {
    fmt::print("{}\nWrote {}.\n", workload_text(std::get<Workload>(description.subject)), *out);
  } else {
    fmt::print("{}", yaml);
  }
  return done;
}

}  // namespace

const Command import_command{
    "import",
    "FILE [KEY=VALUE...]",
    "Turn a model or a training launch into a workload",
    "A launch is Megatron-LM's arguments or script, a torchtitan TOML or a DeepSpeed JSON. Scripts "
    "are\nread and never run. KEY=VALUE gives what the launch lacks, and NAME=VALUE a script's "
    "variable.\n\nA model ends in .onnx or .pt2, and takes the Python package's onnx or torch "
    "extra. "
    "NAME=SIZE fixes a\nlength that an ONNX model leaves open. A .pt2 file can hold pickled code, "
    "so "
    "load only one that you\ntrust. The saved workload runs without Python.\n\n"
    "  ridgesim import train.sh --out job.yaml\n"
    "  ridgesim import ds_config.json model=llama-3.1-8b chips=64 --out job.yaml\n"
    "  ridgesim import model.onnx sequence_length=256 --out graph.yaml",
    1,
    1,
    false,
    [](po::options_description& options) {
      options.add_options()("out", po::value<std::string>()->value_name("FILE"),
                            "where to write the workload (default: print it)");
    },
    import_file};

}  // namespace ridgesim::cli
