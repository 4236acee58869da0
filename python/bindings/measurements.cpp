#include "api/explain.hpp"
#include "api/measure.hpp"
#include "bindings.hpp"

namespace ridgesim {

void bind_profiles(py::module_& m) {
  m.def(
      "diagnose",
      [](const std::string& path, const std::optional<api::Source>& machine,
         const std::optional<api::Source>& workload, const Texts& arguments,
         const std::string& fidelity, const std::string& database, const Tick& tick) {
        const auto level = chosen<Fidelity>("fidelity", fidelity);
        const Diagnosis found = patiently(
            tick, [&] { return api::explain(path, machine, workload, arguments, level); });
        if (!database.empty()) api::save_diagnosis(database, found);
        return api::to_json(found);
      },
      Unlocked());
  m.def("preset_of_device", &api::preset_of_device);
}

void bind_measurements(py::module_& m) {
  m.def(
      "validate",
      [](const std::string& path, const Texts& overrides, const Texts& where,
         const std::string& fidelity, const std::string& metric, const Tick& tick) {
        const api::ValidationReport report = patiently(tick, [&] {
          return api::validate(path, overrides, where, chosen<Fidelity>("fidelity", fidelity),
                               metric == "all" ? "" : metric);
        });
        return std::tuple(
            api::to_json(report),
            metric == "all" ? api::all_predictions_json(report) : api::predictions_json(report),
            report.notices);
      },
      Unlocked());
  m.def(
      "calibrate",
      [](const Texts& files, const Texts& where, const Texts& overrides, const Texts& keys,
         const Texts& refit, bool restart, double held_share, const Texts& held,
         const Texts& metrics, const Tick& tick) {
        return api::to_json(patiently(tick, [&] {
          return api::calibrate(
              {files, where, overrides, keys, refit, restart, held_share, held, metrics});
        }));
      },
      Unlocked());
}

}  // namespace ridgesim
