#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/hugging_face/config_file.hpp"
#include "input/hugging_face/module_rules.hpp"

namespace ridgesim::hugging_face {

/// What a quantisation config says, whichever tool wrote it.
struct Scheme {
  ModuleRules named;
  /// Of the matrices that no rule names. One that has no format here follows its group.
  std::map<Matrix, StoredFormat> usual;
  std::optional<DType> cache;
  /// What could not be read.
  std::vector<std::string> unknown;
};

/// `table` is workloads/hugging-face/quantisation.yaml. Throws InputError, with no location.
Scheme read_scheme(const Json& config, const Json& table);

}  // namespace ridgesim::hugging_face
