#include "sweep/packing.hpp"

#include <nlohmann/json.hpp>

#include "base/version.hpp"
#include "input/description.hpp"
#include "input/evidence_file.hpp"
#include "input/loading.hpp"
#include "input/yaml_reader.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are nlohmann's.
template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& packed, const std::optional<T>& own) {
    packed = own ? json(*own) : json();
  }
  static void from_json(const json& packed, std::optional<T>& own) {
    own = packed.is_null() ? std::nullopt : std::optional(packed.get<T>());
  }
};
// NOLINTEND(readability-identifier-naming)

namespace ridgesim {

using Packed = nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AxisInterval, low, high, whole, unit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Axis, key, values, interval, loaded)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Interval, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Intervals, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sensitivity, resource, key, gain)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Summary, place, label, machine, workload, kind, chips, settings,
                                   plan, fits, reason, bound, figures, sensitivity, warnings,
                                   interval)

namespace {

std::string line_of(const Packed& packed) {
  return packed.dump(-1, ' ', false, Packed::error_handler_t::replace) + "\n";
}

}  // namespace

std::string pack_space(const SweepSpace& space) {
  Packed json{{"version", release_version()}, {"samples", space.samples},
              {"seed", space.seed},           {"fidelity", space.fidelity},
              {"detail", space.detail},       {"sensitivity", space.sensitivity},
              {"require", Packed::array()}};
  for (const Constraint& constraint : space.constraints) json["require"].push_back(constraint.text);
  for (const SweepCase& own : space.cases) {
    Packed& packed = json["cases"].emplace_back(
        Packed{{"label", own.label}, {"settings", own.settings}, {"axes", own.axes}});
    for (const Scenario& variant : own.variants)
      packed["variants"].push_back(
          {{"machine", yaml_of(variant.machine)}, {"workload", yaml_of(variant.workload)}});
  }
  return line_of(json);
}

SweepSpace unpack_space(const std::string& packed) {
  const Packed json = Packed::parse(packed);
  if (const std::string theirs = json.at("version"); theirs != release_version())
    throw InputError("", "the sweep comes from ridgesim " + theirs + " and this worker has " +
                             release_version() + "; install the same one everywhere");
  SweepSpace space{.samples = json.at("samples"),
                   .seed = json.at("seed"),
                   .fidelity = json.at("fidelity"),
                   .detail = json.at("detail"),
                   .sensitivity = json.at("sensitivity"),
                   .evidence = &shipped_evidence()};
  for (const Packed& constraint : json.at("require"))
    space.constraints.emplace_back(constraint.get<std::string>());
  for (const Packed& own : json.at("cases")) {
    SweepCase& built = space.cases.emplace_back(
        SweepCase{own.at("label"), own.at("settings"), own.at("axes"), {}});
    for (const Packed& variant : own.at("variants"))
      built.variants.push_back({make_machine(read_yaml(variant.at("machine"), "sweep")),
                                make_workload(read_yaml(variant.at("workload"), "sweep"))});
  }
  return space;
}

std::string pack_summaries(std::span<const Summary> summaries) {
  return line_of(std::vector(summaries.begin(), summaries.end()));
}

std::vector<Summary> unpack_summaries(const std::vector<std::string>& chunks) {
  std::vector<Summary> rows;
  for (const std::string& chunk : chunks) {
    for (const Packed& row : Packed::parse(chunk)) row.get_to(rows.emplace_back());
  }
  return rows;
}

}  // namespace ridgesim
