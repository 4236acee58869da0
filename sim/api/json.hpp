#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/deploy.hpp"
#include "api/design.hpp"
#include "api/measure.hpp"
#include "api/study.hpp"
#include "api/sweep.hpp"
#include "store/sqlite.hpp"

/// What `--json` prints. Values are in seconds, bytes, FLOP/s and joules, and shares run from 0
/// to 1.
namespace ridgesim::api {

std::string to_json(const Result& result);
std::string to_json(const Scaling& scaling);
std::string to_json(const Search& search);
std::string to_json(const Comparison& comparison);
std::string to_json(const Deployments& deployments);
/// What a sweep asks.
std::string to_json(const Sweep& sweep);
/// Without `points` if the outcome did not keep them.
std::string to_json(const SweepOutcome& outcome);
std::string to_json(const DesignOutcome& outcome);
/// Internal. The same without the points, unless they are a mix's, which no table of runs holds.
std::string stored_json(const DesignOutcome& outcome);
/// A list, one point to a line.
std::string to_json(std::span<const Summary> points);
/// Internal. The same with the metrics and intervals kept as numbers, since reading them back from
/// text would take a good part of a sweep's time.
struct PointTable {
  std::string json;
  std::vector<std::string> columns;
  std::vector<double> figures;  ///< Point by point; NaN where one is absent.
};
PointTable point_table(std::span<const Summary> points);
/// Internal. Each key of the machine and the workload, with its kind, bounds, help and value.
std::string fields_json(Scenario scenario);
std::string to_json(const KernelReport& report);
std::string to_json(const Description& description);
std::string to_json(const std::vector<PresetInfo>& presets);
std::string to_json(const ValidationReport& report);
/// A list with an object for each row.
std::string predictions_json(const ValidationReport& report);
/// The same for every measured column, one after another.
std::string all_predictions_json(const ValidationReport& report);
std::string to_json(const Calibration& calibration);
std::string to_json(const SqlTable& runs);
std::string to_json(const Trace& trace);

}  // namespace ridgesim::api
