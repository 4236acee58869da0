#pragma once

#include <string>

#include "api/load.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {

std::string heading(const std::string& name, const std::string& description);

/// The keys that differ from their defaults, one to a line.
template <class Description>
std::string changed_keys(Description description, const std::string& prefix) {
  Description usual;
  const FieldTable defaults = fields_of(usual);
  TextTable table("ll");
  for (const Field& field : fields_of(description)) {
    if (field.key != "name" && field.text() != field_at(defaults, field.key).text())
      table.row({prefix + field.key, field.text()});
  }
  return table.text();
}

/// What `show` prints of a model or a graph.
std::string workload_text(const Workload& workload);

}  // namespace ridgesim::cli
