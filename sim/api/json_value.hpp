#pragma once

#include <optional>

#include "analysis/economics.hpp"
#include "input/json_text.hpp"
#include "store/settings_json.hpp"
#include "store/sqlite.hpp"
#include "study/pareto.hpp"
#include "study/summary.hpp"
#include "study/sweeper.hpp"

/// Shared by the json_*.cpp files. Internal.
namespace ridgesim::api {

inline Json json_of(const Settings& settings) { return Json::parse(settings_json(settings)); }
inline Json json_of(const std::optional<double>& value) { return value ? Json(*value) : Json(); }
Json row_json(const SqlTable& table, const SqlRow& row);
/// A point of a sweep.
Json point_of_study_json(const Summary& row, bool with_figures = true);
/// The `objectives`, `require` and `show` of a sweep or a design.
Json aims_json(const std::vector<Objective>& objectives, const std::vector<Constraint>& constraints,
               const std::vector<Figure>& shown);
Json json_of(const Economics& economics);
Json json_of(const std::vector<Sensitivity>& sensitivity);
inline Json json_of(const Interval& interval) { return Json::array({interval.low, interval.high}); }
Json json_of(const Intervals& intervals);
inline double json_of(double value) { return value; }
template <Dimension D>
double json_of(Quantity<D> quantity) {
  return quantity.value;
}
template <class E, class T>
Json json_of(const EnumMap<E, T>& map) {
  Json object;
  for (const E key : all<E>()) object[std::string(name(key))] = json_of(map[key]);
  return object;
}

}  // namespace ridgesim::api
