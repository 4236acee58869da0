#include "reference/keys.hpp"

#include <fmt/format.h>

#include "calibration/query.hpp"
#include "study/metrics.hpp"
#include "study/scenario.hpp"

namespace ridgesim {
namespace {

/// Keys that differ only in a data type or an operator share one row.
std::string section(const std::string& title, const FieldTable& fields,
                    std::string_view root = "") {
  std::string text =
      fmt::format("\n## {}\n\n| Key | Values | Default | Meaning |\n|---|---|---|---|\n", title);
  for (auto field = fields.begin(); field != fields.end(); ++field) {
    if (field->key.substr(0, field->key.find('.')) != root && !root.empty()) continue;
    std::string key = field->key;
    const std::string group = key.substr(0, key.rfind('.') + 1);
    const auto same = [&](const auto& next) {
      return next != fields.end() && next->help == field->help && next->key.starts_with(group);
    };
    if (same(field + 1)) key = group + (field->key.ends_with("fp32") ? "DTYPE" : "OPERATOR");
    std::string initial = field->is_required ? "required" : field->text();
    if (!field->is_required && !field->unit.empty()) {
      initial =
          fmt::format("{:g} {}", *std::get<double*>(field->target) / field->scale(), field->unit);
    }
    text += fmt::format("| `{}` | {} | {} | {}{} |\n", key, field->range(), initial, field->help,
                        field->is_calibrated ? " (calibrated)" : "");
    while (same(field + 1)) ++field;
  }
  return text;
}

}  // namespace

std::string key_page() {
  Machine machine;
  machine.chip.caches = {{.name = "NAME"}};
  machine.chip.memory_tiers = {{.name = "NAME"}};
  machine.network = {{.name = "TIER"}};
  Workload workload;
  CustomGraph graph{.operators = {{.name = "NAME"}},
                    .blocks = {{.name = "BLOCK", .tensors = {{.name = "NAME"}}}}};
  FieldTable operators;
  declare(Fields(operators) / "graph", graph);
  const FieldTable hardware = fields_of(machine);
  const FieldTable work = fields_of(workload);
  std::string text =
      "# Keys\n\nEvery key of a description, as `ridgesim list --keys` prints them. `calibrate` "
      "may move those\n"
      "marked (calibrated). [Descriptions](descriptions.md) explains units, `extends` and "
      "overrides. A "
      "file also\n"
      "takes `name` and `description`, and a machine takes `chips` (default 1).\n";
  for (const char* root : {"chip", "network", "reliability", "facility", "software"})
    text += section(root, hardware, root);
  for (const char* root : {"model", "job", "plan", "published"}) text += section(root, work, root);
  text += section("graph", operators);
  for (const QueryKind kind : all<QueryKind>()) {
    Query query{.kind = kind};
    text += section(fmt::format("kernel {}", name(kind)), fields_of(query));
  }
  text +=
      "\n## Results\n\nScalars of `--json` and columns of the `results` view.\n\n| Key | Meaning "
      "|\n|---|---|\n";
  for (const Metric& metric : metrics())
    text += fmt::format("| `{}` | {} |\n", metric.key, metric.help);
  return text;
}

}  // namespace ridgesim
