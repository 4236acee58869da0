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
    throw InputError({*out}, "--out", "is the model itself; name another file");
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
    "FILE [DIMENSION=SIZE...]",
    "Turn an ONNX or torch.export model into a workload",
    "FILE ends in .onnx or .pt2, and reading it takes the Python package with its onnx or torch "
    "extra.\nThe saved graph runs without Python. DIMENSION=SIZE fixes a length that an ONNX model "
    "leaves open.\nA .pt2 file can hold pickled code, so load only one that you trust.\n\n"
    "  ridgesim import model.onnx sequence_length=256 --out graph.yaml",
    1,
    1,
    false,
    [](po::options_description& options) {
      options.add_options()("out", po::value<std::string>()->value_name("FILE"),
                            "where to write the graph (default: print it)");
    },
    import_file};

}  // namespace ridgesim::cli
