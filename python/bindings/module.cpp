#include "api/drawing.hpp"
#include "api/measure.hpp"
#include "api/reloader.hpp"
#include "base/units.hpp"
#include "bindings.hpp"

namespace ridgesim {

void bind_descriptions(py::module_& m) {
  py::class_<api::Source>(m, "Source")
      .def_readonly("is_workload", &api::Source::is_workload)
      .def("changed", &api::with_overrides)
      .def("pack", py::overload_cast<const api::Source&>(&api::pack))
      .def("describe",
           [](const api::Source& source) {
             const api::Description description = api::describe_source(source);
             return std::tuple(api::to_json(description), description.yaml, description.settings,
                               description.warnings);
           })
      .def("svg",
           [](const api::Source& source) {
             return api::to_svg(std::get<Machine>(api::describe_source(source).subject));
           })
      .def("dot", [](const api::Source& source) {
        return api::to_dot(std::get<Workload>(api::describe_source(source).subject));
      });
  m.def("machine_source", &api::machine_source);
  m.def("workload_source", &api::workload_source);
  m.def("parse_source", &api::parse_source);
  m.def("unpack_source", &api::unpack_source);
  m.def("presets", [] { return api::to_json(api::list_presets()); });

  py::class_<api::Inputs>(m, "Inputs")
      .def("machine_json",
           [](const api::Inputs& inputs) {
             return api::to_json(api::Description{inputs.scenario.machine, ""});
           })
      .def("fields", [](const api::Inputs& inputs) { return api::fields_json(inputs.scenario); })
      .def("yaml",
           [](const api::Inputs& inputs) {
             return std::pair(api::to_yaml(inputs.scenario.machine),
                              api::to_yaml(inputs.scenario.workload));
           })
      .def_readonly("settings", &api::Inputs::settings)
      .def_property_readonly("names",
                             [](const api::Inputs& inputs) {
                               return std::pair(inputs.scenario.machine.name,
                                                inputs.scenario.workload.name);
                             })
      .def_property_readonly("serves", [](const api::Inputs& inputs) {
        return inputs.scenario.workload.job.kind == JobKind::serve;
      });
  m.def("load", &api::load_sources, Unlocked());
  py::class_<api::Reloader>(m, "Reloader")
      .def(py::init<api::Source, api::Source>())
      .def("load", &api::Reloader::load, Unlocked());
}

void bind_store(py::module_& m) {
  py::class_<RunFilter>(m, "RunFilter")
      .def(py::init([](std::optional<Count> id, std::optional<Count> study,
                       std::optional<Count> last, std::optional<std::string> machine,
                       std::optional<std::string> workload, bool feasible, bool pareto) {
        return RunFilter{id,       study, last, std::move(machine), std::move(workload),
                         feasible, pareto};
      }));
  m.def(
      "read_table",
      [](const std::string& database, const std::string& table, const RunFilter& filter) {
        std::string text;
        api::export_table(database, table, filter, api::ExportFormat::json,
                          [&](std::string_view piece) { text += piece; });
        return text;
      },
      Unlocked());
  m.def(
      "export",
      [](const std::string& database, const std::string& table, const RunFilter& filter,
         const std::string& format, const std::string& path) {
        api::export_file(database, table, filter, chosen<api::ExportFormat>("format", format),
                         path);
      },
      Unlocked());
  m.def(
      "studies",
      [](const std::string& database) { return api::to_json(api::stored_studies(database)); },
      Unlocked());
  m.def(
      "stored_inputs",
      [](const std::string& database, Count run) {
        const api::StoredRun stored = api::stored_inputs(database, run);
        return std::pair(stored.inputs, std::string(name(stored.fidelity)));
      },
      Unlocked());
  m.def("write_file", &api::write_file);
}

void bind_words(py::module_& m) {
  m.def("version", &api::version);
  m.def("explain", [](const std::string& cause) { return std::string(explanation(cause)); });
  m.def("metrics", [] {
    Settings helps;
    for (const Metric& metric : metrics()) helps.emplace_back(metric.key, metric.help);
    return helps;
  });
  m.def("figure_text",
        [](const std::string& metric, double value) { return Figure(metric, "").text(value); });
  m.def("figure_unit",
        [](const std::string& metric) { return std::string(Figure(metric, "").unit()); });
  m.def("unit_scale", [](const std::string& unit) { return parse_unit(unit).scale; });
}

}  // namespace ridgesim

PYBIND11_MODULE(_core, m) {
  using namespace ridgesim;
  py::register_exception<InputError>(m, "InputError", PyExc_ValueError);
  py::register_exception<StoreError>(m, "StoreError", PyExc_OSError);
  api::set_model_importer([](const std::string& path) {
    const py::gil_scoped_acquire held;
    const py::object read = py::module_::import("ridgesim._importers").attr("import_file");
    return read(path, py::dict()).cast<std::string>();
  });
  api::set_hub_fetcher([](const std::string& id) {
    const py::gil_scoped_acquire held;
    return py::module_::import("ridgesim._hub").attr("fetch_config")(id).cast<std::string>();
  });
  bind_descriptions(m);
  bind_runs(m);
  bind_serving(m);
  bind_profiles(m);
  bind_sweeps(m);
  bind_designs(m);
  bind_measurements(m);
  bind_store(m);
  bind_words(m);
}
