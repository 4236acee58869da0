#include "fuzz/parsers.hpp"

#include <algorithm>

#include "api/explain.hpp"
#include "api/study.hpp"
#include "api/sweep.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "input/arguments.hpp"
#include "input/csv.hpp"
#include "input/description.hpp"
#include "input/measurements.hpp"
#include "input/request_trace.hpp"
#include "input/study_file.hpp"
#include "input/text_file.hpp"
#include "input/yaml_reader.hpp"
#include "support/process.hpp"

namespace ridgesim {

namespace {

void require(bool holds, const char* law) {
  if (!holds) throw std::logic_error(law);
}

void quantities(const std::string& text) {
  const char* unit = std::array{"GB/s", "us", "MHz", "pJ/bit", "TFLOP/s", "KiB"}[text.size() % 6];
  const double value = parse_quantity(text, unit);
  require(std::isfinite(value) && parse_quantity(exact_text(value, unit), unit) == value,
          "a quantity does not read back");
}

void ranges(const std::string& text) {
  // Longer ranges are only slower.
  if (std::ranges::count_if(text, [](char c) { return c >= '0' && c <= '9'; }) > 9 ||
      text.find_first_of("ekMBGT") < text.size())
    return;
  require(!expand_values({"key", text, {}}).empty(), "a range is empty");
}

void overrides(const std::string& text) {
  static const api::Source machine = api::machine_source("dgx-h100");
  static const api::Source workload = api::workload_source("llama-3.2-1b");
  const api::Inputs inputs = api::load_sources(machine, workload, split(text, "\n"));
  const Job& job = inputs.scenario.workload.job;
  // Large jobs are valid, and too slow to fuzz.
  if (inputs.scenario.machine.chips > 16 || job.batch > 64 || job.kind == JobKind::serve ||
      inputs.scenario.workload.model.depth() > 64)
    return;
  const Result result = api::run(inputs, {.remedies = false});
  for (const Metric& metric : metrics())
    require(std::isfinite(metric.read(result).value_or(0)), "a result is not finite");
}

void description(const std::string& text, bool is_workload) {
  const api::Description described =
      api::describe_source(api::parse_source(text, is_workload, "fuzz"));
  if (const auto* machine = std::get_if<Machine>(&described.subject)) {
    const std::string yaml = api::to_yaml(*machine);
    require(api::to_yaml(make_machine(read_yaml(yaml, "written"))) == yaml,
            "a machine does not read back");
  } else if (const auto* workload = std::get_if<Workload>(&described.subject)) {
    const std::string yaml = api::to_yaml(*workload);
    require(api::to_yaml(make_workload(read_yaml(yaml, "written"))) == yaml,
            "a workload does not read back");
  }
}

}  // namespace

void feed_parsers(const std::string& input) {
  if (input.empty()) return;
  static const Scratch scratch;
  const std::string text = input.substr(1);
  // Descriptions may name files. A slash before a letter is left only where it makes a unit, so
  // that none outside the working folder is named.
  for (auto slash = text.find('/'); slash != std::string::npos; slash = text.find('/', slash + 1)) {
    if (input.front() != 'q' &&
        (slash == 0 || std::isalnum(static_cast<unsigned char>(text[slash - 1])) == 0))
      return;
  }
  try {
    switch (input.front()) {
      case 'q': return quantities(text);
      case 'n': return require(std::isfinite(parse_number(text)), "a number is not finite");
      case 'r': return ranges(text);
      case 'c': return require(std::isfinite(Constraint(text).limit), "a limit is not finite");
      case 'o': return overrides(text);
      case 'm': return description(text, false);
      case 'w': return description(text, true);
      case 's':
        return require(!read_study_file(scratch.write("study.yaml", text)).cases.empty(),
                       "a study has no case");
      case 't':
        return require(holds_requests(read_request_trace(scratch.write("trace.csv", text)).rows),
                       "a trace is not rows");
      case 'v':
        return require(!read_measurements(scratch.write("table.csv", text)).kind.empty(),
                       "a table has no kind");
      case 'p': {
        const Diagnosis found = api::explain(scratch.write("profile.json", text));
        return require(
            std::isfinite(found.measured.time.sum().value) && !api::to_json(found).empty(),
            "a profile's time is not finite");
      }
      case 'l':
        return require(
            !read_measurements(scratch.write("log.txt", text), {{"chip", "h100-sxm", {}}})
                 .kind.empty(),
            "a log has no kind");
      default: return;
    }
  } catch (const InputError& error) {
    require(!std::string_view(error.what()).empty(), "an error has no message");
    require(!std::string_view(error.what()).starts_with("written"),
            "what was written does not read back");
  }
}

}  // namespace ridgesim
