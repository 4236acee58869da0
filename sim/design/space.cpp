#include "design/space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace ridgesim {
namespace {

/// The largest of 1, 2 or 5 times a power of ten that is at most `most`.
double round_step(double most) {
  const double decade = std::pow(10, std::floor(std::log10(most)));
  return decade * (most >= 5 * decade ? 5 : (most >= 2 * decade ? 2 : 1));
}

/// Both ends, and round numbers between them.
std::vector<std::string> levels_in(const AxisInterval& range) {
  const auto& [low, high, whole, unit] = range;
  constexpr double all_whole_numbers = 5000;
  constexpr double steps_to_double = 200;
  constexpr double fewest_steps = 50;
  const double smallest = low > 0 ? low : (high - low) / 100;
  std::vector<std::string> values;
  for (double value = low;;) {
    values.push_back(whole ? fmt::format("{:.0f}", value)
                           : fmt::format("{:.12g}{}{}", value, unit.empty() ? "" : " ", unit));
    if (value >= high) return values;
    double step = round_step(std::min(std::max(std::abs(value), smallest) / steps_to_double,
                                      (high - low) / fewest_steps));
    if (whole) step = high - low < all_whole_numbers ? 1 : std::max(1.0, step);
    value = (std::floor(value / step + 1e-3) + 1) * step;
    if (value > high - step * 1e-3) value = high;
  }
}

std::optional<double> number_in(const Field& field) {
  if (const auto* const* number = std::get_if<double*>(&field.target)) return **number;
  std::optional<Count> count;
  if (const auto* const* plain = std::get_if<Count*>(&field.target)) count = **plain;
  if (const auto* const* open = std::get_if<std::optional<Count>*>(&field.target)) count = **open;
  return count && !(field.takes_auto && count == automatic_count) ? std::optional(real(*count))
                                                                  : std::nullopt;
}

/// Puts the axis's numbers in order, each once.
Knob knob_of(std::string key, Axis& axis, Scenario scratch) {
  const FieldTable fields =
      is_workload_key(axis.key) ? fields_of(scratch.workload) : fields_of(scratch.machine);
  const Field* field = axis.loaded ? nullptr : &field_at(fields, axis.key);
  Knob knob{std::move(key), axis.values, {}, 0};
  if (field == nullptr) return knob;
  const std::string own_text = field->text();
  const std::optional<double> own = number_in(*field);
  std::map<double, std::string> numbers;
  bool numeric = true;
  for (std::size_t level = 0; level < axis.values.size(); ++level) {
    field->set(axis.values[level]);
    const std::optional<double> number = number_in(*field);
    numeric = numeric && number;
    if (numeric) numbers.emplace(*number, axis.values[level]);
    if (field->text() == own_text) knob.start = level;
  }
  if (!numeric) return knob;

  const double low = numbers.begin()->first;
  const double high = numbers.rbegin()->first;
  const auto position = [&](double number) {
    if (high == low) return 0.0;
    return low > 0 ? std::log(std::max(number, low) / low) / std::log(high / low)
                   : (number - low) / (high - low);
  };
  knob.values.clear();
  for (const auto& [number, text] : numbers) {
    knob.values.push_back(text);
    knob.positions.push_back(position(number));
  }
  knob.start = knob.level_at(own ? position(*own) : 0.5);
  return knob;
}

}  // namespace

std::size_t Knob::level_at(double position) const {
  const auto above = static_cast<std::size_t>(
      std::lower_bound(positions.begin(), positions.end() - 1, position) - positions.begin());
  return above > 0 && position - positions[above - 1] < positions[above] - position ? above - 1
                                                                                    : above;
}

Sweeper::Site site_of(const SweepSpace& space, const RunOrder& order) {
  return site_at(space.cases.at(order.at(0)), std::span(order).subspan(1));
}

DesignSpace::DesignSpace(SweepSpace mix, const std::vector<MixShare>& shares)
    : mix_(std::move(mix)) {
  double total = 0;
  for (const MixShare& share : shares) total += share.weight;
  for (std::size_t member = 0; member < shares.size(); ++member) {
    weights_.push_back(shares[member].weight / total);
    SweepCase& own = mix_.cases[member];
    std::vector<std::size_t>& indices = knob_of_.emplace_back();
    for (Axis& axis : own.axes) {
      if (axis.interval) axis.values = levels_in(*axis.interval);
      axis.interval.reset();
      const bool apart = std::ranges::count(shares[member].own_keys, axis.key) > 0;
      const std::string key = apart ? fmt::format("{}.{}", member + 1, axis.key) : axis.key;
      indices.push_back(
          static_cast<std::size_t>(std::ranges::find(knobs_, key, &Knob::key) - knobs_.begin()));
      if (indices.back() == knobs_.size())
        knobs_.push_back(knob_of(key, axis, own.variants.front()));
      axis.values = knobs_[indices.back()].values;
    }
  }
}

double DesignSpace::size() const {
  double designs = 1;
  for (const Knob& knob : knobs_) designs *= real(std::ssize(knob.values));
  return designs;
}

Levels DesignSpace::start() const {
  Levels design;
  for (const Knob& knob : knobs_) design.push_back(knob.start);
  return design;
}

Settings DesignSpace::settings_of(const Levels& design) const {
  Settings settings;
  for (std::size_t index = 0; index < knobs_.size(); ++index)
    settings.emplace_back(knobs_[index].key, knobs_[index].values[design[index]]);
  return settings;
}

RunOrder DesignSpace::order_of(const Levels& design, std::size_t member) const {
  RunOrder order{member};
  for (const std::size_t knob : knob_of_[member]) order.push_back(design[knob]);
  return order;
}

std::vector<Summary> DesignSpace::simulate(std::span<const RunOrder> orders) const {
  return benches_->evaluate(mix_, orders.size(), [&](std::size_t index) {
    return ridgesim::site_of(mix_, orders[index]);
  });
}

}  // namespace ridgesim
