#include "api/reloader.hpp"

#include <algorithm>

#include "input/study_file.hpp"

namespace ridgesim::api {
namespace {

/// Whether reading a description does no more with the key than to set its field.
bool stands_alone(const Field& field) {
  const std::string& key = field.key;
  return !field.is_text() && !std::holds_alternative<Field::List>(field.target) &&
         !is_reference_key(key) && !key.starts_with("graph.") && !key.starts_with("job.prefill.") &&
         !key.starts_with("job.experts.");
}

std::unique_ptr<Tunable> tunable_of(const Inputs& inputs) {
  try {
    auto tunable = std::make_unique<Tunable>(inputs.scenario, inputs.settings);
    return std::ranges::all_of(tunable->fields(), stands_alone) ? std::move(tunable) : nullptr;
  } catch (const InputError&) {
    return nullptr;  // A key such as `chip` is no field.
  }
}

}  // namespace

Inputs Reloader::load(const Overrides& overrides) {
  const Entries parsed = parse_overrides(overrides);
  const std::scoped_lock held(lock_);
  const bool same_keys = std::ranges::equal(parsed, keys_, {}, &Entry::key);
  if (same_keys && last_) {
    Settings settings;
    for (const Entry& entry : parsed) settings.emplace_back(entry.key, entry.value);
    try {
      return {last_->set(settings), settings, entries_};
    } catch (const InputError&) {
      // The whole load says which line of which file the value is at odds with.
      return load_located(machine_, workload_, parsed);
    }
  }
  Inputs inputs = load_located(machine_, workload_, parsed);
  if (same_keys && !keys_.empty()) return inputs;
  keys_.clear();
  for (const Entry& entry : parsed) keys_.push_back(entry.key);
  last_ = tunable_of(inputs);
  entries_ = inputs.entries;
  return inputs;
}

}  // namespace ridgesim::api
