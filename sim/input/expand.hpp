#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "input/entry.hpp"
#include "input/presets.hpp"

/// Descriptions refer to others: by `extends`, by naming a chip, software profile or model, and by
/// the `kind` of a link or memory. Expanding replaces each reference by the entries it stands for.
namespace ridgesim {

enum class Side : std::uint8_t { machine, workload };

/// Which side a preset or file describes, judged by its folder or its keys.
Side side_of(const std::string& name_or_path);

/// A preset or a file, expanded.
Entries load_entries(const std::string& name_or_path, Side side,
                     const std::filesystem::path& folder = {});

/// The same for a document that is in no file.
Entries expand_entries(const Entries& own, const std::string& name, Side side);

/// Expands `own` and appends it to `entries`. Relative paths start from `folder`.
void append_expanded(Entries& entries, const Entries& own, Side side,
                     const std::filesystem::path& folder = {});

/// The presets or files that an entry names. Commas part them, unless the whole is a file's name.
std::vector<std::string> names_in(const Entry& entry, const std::filesystem::path& folder);

}  // namespace ridgesim
