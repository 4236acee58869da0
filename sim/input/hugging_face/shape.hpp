#pragma once

#include <string>
#include <vector>

#include "input/entry.hpp"
#include "input/hugging_face/config_file.hpp"

namespace ridgesim::hugging_face {

/// What a config says of a model, apart from its quantisation.
struct ConfigShape {
  Entries entries;
  std::vector<std::string> notes;
  Json modules = Json::object();  ///< Its family's own names for matrices.
};

/// Applies the formulas of the config's family. Throws InputError.
ConfigShape read_shape(const ConfigFile& file);

}  // namespace ridgesim::hugging_face
