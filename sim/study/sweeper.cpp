#include "study/sweeper.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "study/benches.hpp"

namespace ridgesim {

namespace {

std::string value_at(const Axis& axis, double position) {
  if (!axis.interval)
    return axis
        .values[std::min(axis.values.size() - 1,
                         static_cast<std::size_t>(position * real(std::ssize(axis.values))))];
  const auto& [low, high, whole, unit] = *axis.interval;
  if (whole)
    return fmt::format("{:.0f}", std::min(high, std::floor(low + position * (high - low + 1))));
  return fmt::format("{:.6g}{}{}", low + position * (high - low), unit.empty() ? "" : " ", unit);
}

Figure figure_in(const std::string& constraint) {
  const auto sign = constraint.find_first_of("<>");
  if (sign == std::string::npos)
    throw InputError(
        "require",
        fmt::format(
            "'{}' is not a constraint; write it like 'area_mm2<=800' or 'tpot_s<=50ms', in quotes",
            constraint));
  return {std::string(trim(constraint.substr(0, sign))), "require"};
}

}  // namespace

Constraint::Constraint(const std::string& written) : text(written), figure(figure_in(written)) {
  const auto sign = text.find_first_of("<>");
  below = text[sign] == '<';
  strict = text[sign + 1] != '=';
  try {
    limit = figure.parse(text.substr(sign + (strict ? 1 : 2)));
  } catch (const InputError& error) {
    throw InputError("require", error.what());
  }
  if (figure.measure() == MetricUnit::share && limit > 2)
    throw InputError("require",
                     fmt::format("'{}' is about a share; write it like 0.4 or 40%", text));
}

bool Constraint::holds(const Summary& row) const {
  const auto value = figure.of(row);
  return value && ((below ? *value < limit : *value > limit) || (!strict && *value == limit));
}

Sweeper::Sweeper(SweepSpace space)
    : space_(std::move(space)), starts_{0}, benches_(std::make_unique<Benches>()) {
  double total = 0;
  for (const SweepCase& own : space_.cases) {
    double points = 1;
    for (const Axis& axis : own.axes) points *= real(std::ssize(axis.values));
    total += space_.samples > 0 && !own.axes.empty() ? real(space_.samples) : points;
    constexpr double most_points = 9e15;
    if (total > most_points)
      throw InputError("", fmt::format("the sweep has {:.3g} points, which would take thousands of "
                                       "years; use larger steps, or --samples N",
                                       total));
    starts_.push_back(std::llround(total));
  }
  draw_samples();
}

Sweeper::~Sweeper() = default;

// Each axis is cut into as many strata as there are samples, and each stratum is used once.
void Sweeper::draw_samples() {
  Random random(space_.seed, 0);
  const auto samples = static_cast<std::size_t>(space_.samples);
  for (const SweepCase& own : space_.cases) {
    while (positions_.size() < own.axes.size()) {
      auto& positions = positions_.emplace_back(samples);
      for (std::size_t stratum = 0; stratum < samples; ++stratum) {
        positions[stratum] = static_cast<float>((static_cast<double>(stratum) + random.uniform()) /
                                                real(space_.samples));
        std::swap(positions[stratum], positions[random.below(stratum + 1)]);
      }
    }
  }
}

std::size_t Sweeper::case_of(Count place) const {
  if (place < 0 || place >= size())
    throw InputError("", fmt::format("the sweep has no point {}", place));
  return static_cast<std::size_t>(std::ranges::upper_bound(starts_, place) - starts_.begin() - 1);
}

Sweeper::Site Sweeper::locate(Count place) const {
  const std::size_t index = case_of(place);
  const SweepCase& own = space_.cases[index];
  Site site{&own, nullptr, {}, own.settings};
  const auto offset = static_cast<std::size_t>(place - starts_[index]);
  auto stride = static_cast<std::size_t>(starts_[index + 1] - starts_[index]);
  std::size_t variant = 0;
  for (std::size_t number = 0; number < own.axes.size(); ++number) {
    const Axis& axis = own.axes[number];
    if (space_.samples == 0) stride /= axis.values.size();
    const std::string value = space_.samples > 0
                                  ? value_at(axis, positions_[number][offset])
                                  : axis.values[offset / stride % axis.values.size()];
    site.settings.emplace_back(axis.key, value);
    if (axis.loaded) {
      variant =
          variant * axis.values.size() +
          static_cast<std::size_t>(std::ranges::find(axis.values, value) - axis.values.begin());
    } else {
      site.changes.emplace_back(axis.key, value);
    }
  }
  site.variant = &own.variants[variant];
  return site;
}

std::vector<Summary> Sweeper::evaluate(std::span<const Count> places) {
  std::vector<Summary> rows = benches_->evaluate(
      space_, places.size(), [&](std::size_t index) { return locate(places[index]); });
  for (std::size_t index = 0; index < rows.size(); ++index) rows[index].place = places[index];
  return rows;
}

}  // namespace ridgesim
