#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/quantity.hpp"
#include "input/entry.hpp"

namespace ridgesim {

/// One case of a study as it was written. Paths are already relative to the working folder.
struct CaseText {
  std::string name;
  std::vector<Entry> machines, workloads;
  Entries set;
  Entries sweep;
  double weight = 1;  ///< In a mix.
};

/// A published figure to print beside a case's result, or beside the ratio of two cases'.
struct ClaimText {
  std::string name, label, of, over, metric, value, source;
  Location where;
};

struct StudyText {
  std::string name, description, note;
  std::vector<CaseText> cases;  ///< Each has what the file gives for all of them.
  Count samples = 0;
  Count seed = 1;
  Entries lists;  ///< require, maximize, minimize and show.
  std::vector<ClaimText> published;
  std::vector<CaseText> mix;  ///< The workloads of a design, each with only its own keys.
  Count evaluations = 0;
  Entries entries;  ///< As they were read, for messages.
};

/// A preset or a file. Throws InputError with all that is wrong at once.
StudyText read_study_file(const std::string& name_or_path);

/// Whether a key names another description, which must be read before the others are set.
bool is_reference_key(const std::string& key);

}  // namespace ridgesim
