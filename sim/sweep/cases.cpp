#include "sweep/cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/units.hpp"
#include "input/arguments.hpp"
#include "input/description.hpp"
#include "input/loading.hpp"

namespace ridgesim {
namespace {

/// A range with no step, on a numeric key.
std::optional<AxisInterval> interval_of(const Entry& entry, const Field& field) {
  const auto dots = entry.value.find("..");
  if (dots == std::string::npos || entry.value.find_first_of(":,") != std::string::npos)
    return std::nullopt;
  std::string low(trim(entry.value.substr(0, dots)));
  const std::string high(trim(entry.value.substr(dots + 2)));
  const auto unit = high.find_first_not_of("0123456789._e+-");
  if (!field.unit.empty() && unit != std::string::npos &&
      low.find_first_not_of("0123456789._e+-") == std::string::npos)
    low += high.substr(unit);
  const bool whole = !std::holds_alternative<double*>(field.target);
  const auto read = [&](const std::string& end) {
    field.set(end);
    if (whole) return std::nearbyint(parse_number(end));
    // Thirteen digits shed the rounding of a change of unit.
    return std::stod(fmt::format("{:.12e}", *std::get<double*>(field.target) / field.scale()));
  };
  AxisInterval interval{read(low), read(high), whole, std::string(field.unit)};
  if (interval.high <= interval.low)
    throw InputError(entry.key,
                     fmt::format("'{}' does not rise; put the lower end first", entry.value));
  return interval;
}

class CaseBuilder {
 public:
  CaseBuilder(const Entries& machine, const Entries& workload, const CaseText& text, bool sampled)
      : machine_(machine), workload_(workload), fixed_(text.set), sampled_(sampled) {
    built_.label = text.name;
    for (const Entry& entry : text.sweep) {
      std::erase_if(fixed_, [&](const Entry& other) { return other.key == entry.key; });
      (has_several_values(entry) ? swept_ : fixed_).push_back(entry);
    }
  }

  SweepCase build() {
    double variants = 1;
    for (const Entry& entry : fixed_) built_.settings.emplace_back(entry.key, entry.value);
    for (const Entry& entry : swept_) {
      const bool loaded = is_reference_key(entry.key);
      const Axis& axis = built_.axes.emplace_back(Axis{
          entry.key, loaded ? split(entry.value, ",") : std::vector<std::string>{}, {}, loaded});
      if (loaded && axis.values.empty())
        throw InputError(entry.where, entry.key, "has no value; give one");
      if (loaded) variants *= real(std::ssize(axis.values));
    }
    check_combinations(variants);
    load_variants(fixed_, 0);
    return std::move(built_);
  }

 private:
  void load_variants(const Entries& overrides, std::size_t from) {
    for (std::size_t index = from; index < swept_.size(); ++index) {
      if (!built_.axes[index].loaded) continue;
      for (const std::string& value : built_.axes[index].values) {
        Entries more = overrides;
        more.push_back({swept_[index].key, value, swept_[index].where});
        load_variants(more, index + 1);
      }
      return;
    }
    built_.variants.push_back(load_variant(overrides));
    bind_axes(built_.variants.back());
  }

  /// A description may be incomplete without a key that is swept, so that is tried too.
  Scenario load_variant(Entries overrides) {
    try {
      return load_scenario(machine_, workload_, overrides).scenario;
    } catch (const InputError&) {
      for (const Entry& entry : swept_) {
        if (!is_reference_key(entry.key))
          overrides.push_back({entry.key, expand_values(entry).front(), entry.where});
      }
      return load_scenario(machine_, workload_, overrides).scenario;
    }
  }

  /// Every variant must have each key, and each value must be one that the key takes.
  void bind_axes(Scenario scratch) {
    const FieldTable machine = fields_of(scratch.machine);
    const FieldTable workload = fields_of(scratch.workload);
    for (std::size_t index = 0; index < swept_.size(); ++index) {
      const Entry& entry = swept_[index];
      Axis& axis = built_.axes[index];
      if (axis.loaded) continue;
      try {
        const Field& field = field_at(is_workload_key(entry.key) ? workload : machine, entry.key);
        if (std::holds_alternative<Field::List>(field.target))
          throw InputError(entry.key,
                           "is a list of parts, which cannot be swept; sweep a key of one of them");
        if (!axis.values.empty() || axis.interval) continue;
        if (sampled_) axis.interval = interval_of(entry, field);
        if (axis.interval) continue;
        axis.values = expand_values(entry);
        // In a long range, a value that the key does not take is found when its point is run.
        const std::size_t stride = 1 + axis.values.size() / 4096;
        for (std::size_t value = 0; value < axis.values.size(); value += stride)
          field.set(axis.values[value]);
        field.set(axis.values.back());
        if (entry.key == "job.rate" && std::ranges::count(axis.values, "0") > 0)
          throw InputError(entry.key,
                           "0 would mean a closed loop, and not no load; start above it");
      } catch (const InputError& error) {
        throw located(error, {entry});
      }
    }
  }

  const Entries& machine_;
  const Entries& workload_;
  Entries fixed_;
  Entries swept_;
  bool sampled_;
  SweepCase built_;
};

}  // namespace

SweepCase case_from(const Entries& machine, const Entries& workload, const CaseText& text,
                    bool sampled) {
  return CaseBuilder(machine, workload, text, sampled).build();
}

void take_arguments(CaseText& text, const Entries& arguments) {
  for (const Entry& argument : arguments) {
    std::erase_if(text.sweep, [&](const Entry& entry) { return entry.key == argument.key; });
    text.sweep.push_back(argument);
  }
}

bool has_several_values(const Entry& entry) {
  return entry.value.find(',') != std::string::npos ||
         (!is_reference_key(entry.key) && entry.value.find("..") != std::string::npos);
}

Entries entries_named_by(const Entry& entry, Entries (*reader)(const std::string&)) {
  try {
    return reader(entry.value);
  } catch (const InputError& error) {
    if (!error.problems().front().where.file.empty()) throw;
    throw InputError(entry.where, entry.key, error.what());
  }
}

void check_combinations(double count) {
  constexpr double most = 2000;
  if (count > most)
    throw InputError("", "the sweep names more than 2,000 combinations of descriptions; split it");
}

}  // namespace ridgesim
