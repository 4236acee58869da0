#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "input/entry.hpp"

namespace ridgesim {

/// Whether a file is a Hugging Face config.json, and not one of ridgesim's own descriptions.
bool is_hf_config(const std::string& text, const std::string& file);

/// The `model.` entries that a config.json describes, with the quantisation that files in its
/// `folder` give. What differs between families comes from workloads/hugging-face. Throws
/// InputError for a family that is not there.
Entries read_hf_config(const std::string& text, const std::string& file,
                       const std::optional<std::filesystem::path>& folder = std::nullopt);

}  // namespace ridgesim
