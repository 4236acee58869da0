#include "reference/trust.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "base/format.hpp"
#include "base/text.hpp"
#include "input/description.hpp"
#include "input/loading.hpp"
#include "input/presets.hpp"

namespace ridgesim {

namespace {

/// A line of arch/validation/errors.yaml.
struct Record {
  double error = 0;
  Count rows = 0;
  std::string grade;
  Count most_chips = 0;
};

std::optional<Record> record_of(const std::string& subject, std::string_view kind) {
  const Entry* entry = find_entry(entries_of(*find_preset("errors", {"validation"})),
                                  fmt::format("{}.{}", subject, kind));
  if (entry == nullptr) return std::nullopt;
  const std::vector<std::string> cells = split(entry->value, ",");
  return Record{std::stod(cells.at(0)), std::stoll(cells.at(1)), cells.at(2),
                std::stoll(cells.at(3))};
}

/// The values that time anything.
std::vector<double> timed_values(Chip chip) {
  std::vector<double> values;
  for (const Field& field : fields_of(chip)) {
    if ((field.key.starts_with("silicon") && !field.key.ends_with("switching_energy")) ||
        field.key.ends_with("mm2") || field.key.ends_with("usd_per_gb") ||
        field.key.starts_with("price") || field.key.starts_with("datasheet"))
      continue;
    if (const auto* const* number = std::get_if<double*>(&field.target)) values.push_back(**number);
    if (const auto* const* flag = std::get_if<bool*>(&field.target))
      values.push_back(**flag ? 1 : 0);
    if (const auto* choice = std::get_if<Field::Choice>(&field.target))
      values.push_back(static_cast<double>(choice->get().value_or(0)));
    if (const auto* const* whole = std::get_if<Count*>(&field.target))
      values.push_back(real(**whole));
  }
  return values;
}

bool is_preset(const Chip& chip) {
  if (find_preset(chip.name, {"chips"}) == nullptr) return false;
  static std::mutex lock;
  static std::map<std::string, std::vector<double>> designs;
  const std::scoped_lock held(lock);
  std::vector<double>& design = designs[lower(chip.name)];
  if (design.empty()) design = timed_values(make_machine(machine_entries(chip.name)).chip);
  return design == timed_values(chip);
}

}  // namespace

std::string evidence_for(const Chip& chip) {
  const auto source = std::ranges::find_if(presets(), [&](const Preset& preset) {
    if (preset.folder() != "chips") return false;
    const Entry* own = find_entry(entries_of(preset), "chip.evidence");
    return own != nullptr && own->value == chip.evidence;
  });
  if (source == presets().end() || is_preset(chip)) return chip.evidence;
  return fmt::format("inherited: this design has not been measured, and its constants are {}'s",
                     source->name());
}

Trust trust_in(const Machine& machine, const Result& result) {
  const Chip& chip = machine.chip;
  constexpr EnumMap<JobKind, std::string_view> nouns{
      {"training run", "static inference run", "serving run"}};
  const std::string_view kind = result.custom_graph ? "kernel" : name(result.job.kind);
  const std::string noun(result.custom_graph ? "kernel" : nouns[result.job.kind]);
  const bool unchanged = is_preset(chip);
  const auto own = unchanged ? record_of("chips." + chip.name, kind) : std::nullopt;
  const auto record = own ? own : record_of("families." + chip.family, kind);
  if (!record) {
    const auto kernels = record_of("families." + chip.family, "kernel");
    return {std::nullopt,
            fmt::format("Outside what has been validated: no {} has been measured on this chip or "
                        "its family{}.",
                        noun,
                        kernels ? fmt::format(", though single kernels are matched to {}",
                                              percent(kernels->error))
                                : "")};
  }
  std::string text =
      fmt::format("{} on {} measured on {}{}", percent(record->error), pretty_count(record->rows),
                  own ? chip.name : "the " + chip.family + " family",
                  record->grade == "A" ? ", which the calibration may have seen"
                                       : ", which are poorly documented");
  const auto unseen = record_of("left_out", kind);
  if (!unseen)
    return {
        std::nullopt,
        fmt::format("Outside what has been validated: no {} has been left out of the calibration.",
                    noun)};
  text = fmt::format("{} mean error on {} left out of the calibration; {}", percent(unseen->error),
                     counted(unseen->rows, noun), text);
  std::string outside;
  if (!unchanged) outside = "this design has not been measured";
  if (!result.custom_graph && result.chips > 2 * record->most_chips)
    outside = fmt::format("the largest measured run has {}", counted(record->most_chips, "chip"));
  if (result.imported_graph) outside = "no run of an imported graph has been measured";
  if (machine.software.name == "ideal") outside = "no real stack is ideal";
  if (!outside.empty())
    return {std::nullopt,
            fmt::format("Outside what has been validated: {}. The nearest evidence is {}.", outside,
                        text)};
  // Rows that are poorly documented say more of their own chip than other chips' rows do.
  return {record->grade == "A" ? unseen->error : std::max(unseen->error, record->error),
          text + "."};
}

}  // namespace ridgesim
