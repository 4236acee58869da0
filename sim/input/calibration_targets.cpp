#include "input/calibration_targets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <set>

#include "base/text.hpp"
#include "input/presets.hpp"
#include "input/text_file.hpp"

namespace ridgesim {
namespace {

constexpr std::string_view mark = "# fitted";

std::vector<std::string> lines_of(const std::string& file) {
  std::vector<std::string> lines;
  const std::string text = read_text(file, largest_description);
  boost::split(lines, text, [](char c) { return c == '\n'; });
  return lines;
}

/// A machine with the same parts, whose every field has its default.
Machine neutral_like(const Machine& machine) {
  Machine neutral;
  for (const Cache& cache : machine.chip.caches)
    neutral.chip.caches.push_back({.name = cache.name});
  for (const MemoryTier& tier : machine.chip.memory_tiers)
    neutral.chip.memory_tiers.push_back({.name = tier.name});
  for (const Tier& tier : machine.network) neutral.network.push_back({.name = tier.name});
  return neutral;
}

}  // namespace

void CalibrationTargets::add(const Field& field, const Field& neutral, const Location& where) {
  double* target = std::get<double*>(field.target);
  auto known = std::find_if(parameters_.begin(), parameters_.end(), [&](const Parameter& other) {
    return where.line > 0 ? other.where.file == where.file && other.where.line == where.line
                          : other.key == field.key;
  });
  if (known == parameters_.end()) {
    const double value = *target / field.scale();
    // A fact has no physical bounds, so it stays within a factor of two of what was given.
    if (field.is_inferable && value == 0)
      throw InputError(field.key, "is 0, from which no calibration can start; give a first guess");
    const double least = field.is_inferable ? value / 2 : field.least;
    const double most = field.is_inferable ? value * 2 : field.most;
    const double usual = *std::get<double*>(neutral.target) / field.scale();
    const double initial = field.is_inferable ? value : std::clamp(usual, least, most);
    known = parameters_.insert(known, {field.key,
                                       where,
                                       std::string(field.unit),
                                       field.scale(),
                                       least,
                                       most,
                                       initial,
                                       value,
                                       value,
                                       {}});
  }
  known->targets.push_back(target);
}

CalibrationTargets CalibrationTargets::by_key(const Origins& origins,
                                              const std::vector<std::string>& keys) {
  CalibrationTargets targets;
  std::set<std::string> chips;
  std::set<std::string> profiles;
  for (const auto& [machine, origin] : origins) {
    chips.insert(origin.chip);
    profiles.insert(machine->software.name);
  }
  if (chips.size() > 1) {
    throw InputError("chip",
                     fmt::format("the rows are of {} chips ({}); choose one, as in --where chip={}",
                                 chips.size(), join(chips), *chips.begin()));
  }
  std::set<std::string> given;
  targets.chip_ = *chips.begin();
  targets.software_ = *profiles.begin();
  for (const auto& [machine, origin] : origins) {
    Machine neutral = neutral_like(*machine);
    const FieldTable defaults = fields_of(neutral);
    const FieldTable fields = fields_of(*machine);
    for (const Field& field : fields) {
      const bool wanted = keys.empty()
                              ? !field.key.starts_with("software.")
                              : std::find(keys.begin(), keys.end(), field.key) != keys.end();
      const bool free = field.is_calibrated || (field.is_inferable && !keys.empty());
      if (free && origin.own_keys.contains(field.key)) given.insert(field.key);
      if (free && wanted && !origin.own_keys.contains(field.key))
        targets.add(field, field_at(defaults, field.key), {});
    }
  }
  std::sort(targets.parameters_.begin(), targets.parameters_.end(),
            [](const Parameter& a, const Parameter& b) { return a.key < b.key; });
  for (const std::string& key : keys) {
    if (key.starts_with("software.") && profiles.size() > 1) {
      throw InputError(
          key, fmt::format("the rows use {} profiles; choose one, as in --where software={}",
                           profiles.size(), *profiles.begin()));
    }
    if (std::any_of(targets.parameters_.begin(), targets.parameters_.end(),
                    [&](const Parameter& p) { return p.key == key; }))
      continue;
    if (given.contains(key))
      throw InputError(
          key, "is set by every row, so there is nothing to calibrate; take it out of them");
    field_at(fields_of(*origins.begin()->first), key);
    throw InputError(
        key,
        "is a fact of the design and cannot be calibrated; choose keys marked (calibrated) in "
        "`ridgesim list --keys`");
  }
  return targets;
}

CalibrationTargets CalibrationTargets::by_file(const Origins& origins,
                                               const std::vector<std::string>& files,
                                               const std::vector<std::string>& keys) {
  CalibrationTargets targets;
  for (const std::string& file : files) {
    const std::vector<std::string> lines = lines_of(file);
    const std::string path = std::filesystem::path(file).lexically_normal().string();
    for (const auto& [machine, origin] : origins) {
      Machine neutral = neutral_like(*machine);
      const FieldTable defaults = fields_of(neutral);
      for (const Field& field : fields_of(*machine)) {
        const bool wanted =
            keys.empty() || std::find(keys.begin(), keys.end(), field.key) != keys.end();
        const Entry* entry = (field.is_calibrated || field.is_inferable) && wanted
                                 ? find_entry(origin.entries, field.key)
                                 : nullptr;
        if (entry == nullptr || entry->where.file != path) continue;
        const auto line = static_cast<std::size_t>(entry->where.line - 1);
        if (line < lines.size() && lines[line].find(mark) != std::string::npos)
          targets.add(field, field_at(defaults, field.key), entry->where);
      }
    }
  }
  if (targets.parameters_.empty()) {
    throw InputError("--refit",
                     fmt::format("no line marked '{}' in {} applies to these rows; check the files",
                                 mark, join(files)));
  }
  std::sort(targets.parameters_.begin(), targets.parameters_.end(),
            [](const Parameter& a, const Parameter& b) {
              return std::tie(a.where.file, a.where.line) < std::tie(b.where.file, b.where.line);
            });
  return targets;
}

std::string CalibrationTargets::extension(const std::vector<Parameter>& calibrated) const {
  std::string yaml = fmt::format("# Written by `ridgesim calibrate`.\nextends: {}\n", chip_);
  if (std::any_of(calibrated.begin(), calibrated.end(),
                  [](const Parameter& p) { return p.key.starts_with("software."); })) {
    yaml += fmt::format("software.extends: {}\n", software_);
  }
  for (const Parameter& parameter : calibrated)
    yaml += fmt::format("{}: {}  {}\n", parameter.key, parameter.text(), mark);
  return yaml;
}

std::vector<std::pair<std::string, std::string>> CalibrationTargets::rewrite(
    const std::vector<Parameter>& calibrated) {
  std::map<std::string, std::vector<std::string>> files;
  for (const Parameter& parameter : calibrated) {
    auto& lines = files[parameter.where.file];
    if (lines.empty()) lines = lines_of(parameter.where.file);
    std::string& line = lines.at(static_cast<std::size_t>(parameter.where.line - 1));
    line = fmt::format("{}: {}  {}", line.substr(0, line.find(':')), parameter.text(),
                       line.substr(line.find(mark)));
  }
  std::vector<std::pair<std::string, std::string>> texts;
  texts.reserve(files.size());
  for (const auto& [file, lines] : files)
    texts.emplace_back(file, fmt::format("{}", fmt::join(lines, "\n")));
  return texts;
}

}  // namespace ridgesim
