// Thin wrappers of sim/api. Results cross as the command line's JSON, so the two cannot differ.
#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <utility>

#include "api/drawing.hpp"
#include "api/explain.hpp"
#include "api/json.hpp"
#include "api/measure.hpp"
#include "api/reloader.hpp"
#include "api/store.hpp"
#include "api/study.hpp"
#include "api/sweep.hpp"
#include "api/training_launch.hpp"
#include "base/units.hpp"

namespace ridgesim {
namespace {

namespace py = pybind11;
using Unlocked = py::call_guard<py::gil_scoped_release>;
using Texts = std::vector<std::string>;
using Tick = std::function<void()>;

template <NamedEnum E>
E chosen(const char* key, const std::string& word) {
  E value{};
  FieldTable table;
  Fields(table).choice(key, value, "").set(word);
  return value;
}

/// Works on another thread, while this one ticks and looks for Ctrl-C. Call it without the GIL.
template <class Work>
auto patiently(const Tick& tick, const Work& work) {
  std::optional<decltype(work())> result;
  api::supervise([&] { result = work(); },
                 [&] {
                   const py::gil_scoped_acquire locked;
                   if (PyErr_CheckSignals() != 0) throw py::error_already_set();
                   tick();
                 });
  return std::move(*result);
}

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

void bind_runs(py::module_& m) {
  py::class_<Result>(m, "Result")
      .def("json", [](const Result& result) { return api::to_json(result); })
      .def_readonly("warnings", &Result::warnings)
      .def("svg",
           [](const Result& result, const api::Inputs& inputs) {
             return api::to_svg(inputs.scenario.machine, result);
           })
      .def_property_readonly("fits", &Result::fits)
      .def_property_readonly(
          "buildable", [](const Result& result) { return result.economics.obstacles.empty(); })
      .def("metric",
           [](const Result& result, std::size_t index) { return Figure(index).of(result); })
      .def(
          "save",
          [](const Result& result, const api::Inputs& inputs, const std::string& database) {
            return api::save_run(database, inputs, result);
          },
          Unlocked());
  m.def(
      "run",
      [](const api::Inputs& inputs, const std::string& fidelity, bool quick, const Tick& tick) {
        const RunOptions options{.fidelity = chosen<Fidelity>("fidelity", fidelity),
                                 .curve = !quick,
                                 .sensitivity = !quick};
        return tick ? patiently(tick, [&] { return api::run(inputs, options); })
                    : api::run(inputs, options);
      },
      Unlocked());
  m.def(
      "trace",
      [](const api::Inputs& inputs) {
        Trace trace;
        api::run(inputs, {Fidelity::fast, &trace, false, false, false});
        std::vector<std::tuple<std::string, std::string, std::string, double, double>> spans;
        for (const Trace::Span& span : trace.spans)
          spans.emplace_back(span.group, span.track, span.name, span.start.value,
                             span.duration.value);
        return spans;
      },
      Unlocked());
  m.def(
      "kernel",
      [](const api::Source& machine, const std::string& kind, const Texts& arguments,
         const std::string& fidelity) {
        return api::to_json(
            api::kernel_on(machine, kind, arguments, chosen<Fidelity>("fidelity", fidelity)));
      },
      Unlocked());
  m.def(
      "search",
      [](const api::Inputs& inputs, std::size_t top, const std::string& fidelity,
         const std::string& database, const Tick& tick) {
        const api::Search found = patiently(
            tick, [&] { return api::search(inputs, top, chosen<Fidelity>("fidelity", fidelity)); });
        if (!database.empty()) api::save_search(database, inputs, found);
        return api::to_json(found);
      },
      Unlocked());
  m.def(
      "search_and_launch",
      [](const api::Source& machine, const api::Source& workload, const Texts& arguments,
         const std::string& emit, std::size_t top, const std::string& fidelity,
         const std::string& database, const Tick& tick) {
        const api::LaunchedSearch found = patiently(tick, [&] {
          return api::search_and_launch(machine, workload, arguments,
                                        chosen<TrainingStack>("emit", emit), top,
                                        chosen<Fidelity>("fidelity", fidelity));
        });
        if (!database.empty()) api::save_search(database, found.inputs, found.search);
        return api::to_json(found);
      },
      Unlocked());
  m.def(
      "scale",
      [](const api::Inputs& inputs, const std::string& sizes, bool weak, bool replan,
         const std::string& fidelity, const std::string& database, const Tick& tick) {
        const auto level = chosen<Fidelity>("fidelity", fidelity);
        const Scaling scaling = patiently(tick, [&] {
          return replan ? api::scale_replanned(inputs, sizes, weak, level)
                        : api::scale(inputs, sizes, weak, level);
        });
        if (!database.empty()) api::save_scaling(database, inputs, scaling);
        return api::to_json(scaling);
      },
      Unlocked());
  m.def(
      "compare",
      [](const api::Source& a, const api::Source& b, const api::Source& workload,
         const Texts& arguments, const std::string& fidelity, const std::string& database,
         const Tick& tick) {
        const api::Sides sides = api::load_sides(a, b, workload, arguments);
        const Comparison comparison = patiently(
            tick, [&] { return api::compare(sides, chosen<Fidelity>("fidelity", fidelity)); });
        if (!database.empty()) api::save_comparison(database, sides, comparison);
        return api::to_json(comparison);
      },
      Unlocked());
}

void bind_serving(py::module_& m) {
  m.def(
      "requests",
      [](const api::Inputs& inputs, const Tick& tick) {
        return patiently(tick, [&] {
          std::vector<RequestRecord> records;
          api::run(inputs,
                   {.operators = false, .remedies = false, .curve = false, .requests = &records});
          std::vector<double> cells;
          for (const RequestRecord& own : records)
            cells.insert(cells.end(),
                         {own.arrival.value, real(own.input), real(own.output), real(own.cached),
                          real(own.replica), own.admitted.value, own.first_token.value,
                          own.finish.value, own.steady ? 1.0 : 0.0});
          return cells;
        });
      },
      Unlocked());
  m.def(
      "deploy",
      [](const std::vector<api::Source>& machines, const api::Source& workload,
         const Texts& arguments, const std::string& emit, const std::string& checkpoint,
         const std::string& database, const std::function<void(double)>& show) {
        std::atomic<double> done = 0;
        api::DeployOptions options{.checkpoint = checkpoint, .done = &done};
        if (!emit.empty()) options.emit = chosen<ServingStack>("emit", emit);
        const api::Deployments found =
            patiently([&] { show(done); },
                      [&] { return api::deploy(machines, workload, arguments, options); });
        if (!database.empty()) api::save_deployments(database, found);
        return api::to_json(found);
      },
      Unlocked());
}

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
  m.def("unit_scale", [](const std::string& unit) { return parse_unit(unit).scale; });
  m.def("preset_of_device", &api::preset_of_device);
}

void bind_sweeps(py::module_& m) {
  py::class_<api::SweepOptions>(m, "SweepOptions")
      .def(py::init([](const Texts& arguments, std::optional<Count> samples,
                       std::optional<Count> seed, const Texts& require, const Texts& maximize,
                       const Texts& minimize, const std::string& fidelity, bool detail,
                       bool sensitivity) {
        return api::SweepOptions{
            arguments, samples,    seed, require,
            maximize,  minimize,   {},   chosen<Fidelity>("fidelity", fidelity),
            detail,    sensitivity};
      }));
  py::class_<api::Sweep>(m, "Sweep")
      .def_property_readonly("size", &api::Sweep::size)
      .def(
          "estimate", [](const api::Sweep& plan) { return api::estimate(plan).value; }, Unlocked())
      .def("pack", [](const api::Sweep& plan) { return api::pack(plan.sweeper->space()); })
      .def(
          "run",
          [](const api::Sweep& plan, const std::string& database,
             const std::function<void(std::string, Texts, std::vector<double>)>& on_points,
             const std::function<Texts(std::vector<Count>)>& remote) {
            api::SweepHooks hooks{database,
                                  [&](std::span<const Summary> points) {
                                    api::PointTable table = api::point_table(points);
                                    on_points(std::move(table.json), std::move(table.columns),
                                              std::move(table.figures));
                                  },
                                  {}};
            if (remote)
              hooks.remote = [&](std::span<const Count> places) {
                return api::unpack_points(remote({places.begin(), places.end()}));
              };
            api::SweepOutcome outcome = api::sweep(plan, hooks);
            outcome.points.clear();
            return std::pair(api::to_json(outcome), outcome.store_error);
          },
          Unlocked());
  m.def("plan_sweep", &api::plan_sweep, Unlocked());
  m.def("plan_study", &api::plan_study, Unlocked());
  m.def(
      "evaluate",
      [](const std::string& packed, const std::vector<Count>& places) {
        // A worker's thread is given many chunks of one sweep, and reads its descriptions once.
        thread_local std::pair<std::string, std::shared_ptr<Sweeper>> last;
        if (last.first != packed) last = {packed, api::unpack_sweeper(packed)};
        return api::evaluate_packed(*last.second, places);
      },
      Unlocked());
}

void bind_designs(py::module_& m) {
  py::class_<api::DesignOptions>(m, "DesignOptions")
      .def(py::init([](const Texts& arguments, const Texts& require, const Texts& maximize,
                       const Texts& minimize, const std::vector<double>& weights,
                       std::optional<Count> evaluations, std::optional<Count> seed, bool replan,
                       bool quick, const std::string& fidelity) {
        return api::DesignOptions{arguments,
                                  require,
                                  maximize,
                                  minimize,
                                  {},
                                  weights,
                                  evaluations,
                                  seed,
                                  replan,
                                  quick,
                                  chosen<Fidelity>("fidelity", fidelity)};
      }));
  py::class_<api::DesignPlan>(m, "DesignPlan")
      .def_property_readonly(
          "size",
          [](const api::DesignPlan& plan) {
            return std::llround(std::min(real(plan.evaluations), plan.space->size()));
          })
      .def_property_readonly(
          "machine", [](const api::DesignPlan& plan) { return api::Source{false, plan.machine}; })
      .def("pack", [](const api::DesignPlan& plan) { return api::pack(plan.space->mix()); })
      .def(
          "run",
          [](const api::DesignPlan& plan, const std::string& database,
             const std::function<void(Count)>& on_progress,
             const std::function<Texts(std::vector<RunOrder>)>& remote) {
            api::DesignHooks hooks{database, on_progress, {}};
            if (remote)
              hooks.remote = [&](std::span<const RunOrder> orders) {
                return api::unpack_points(remote({orders.begin(), orders.end()}));
              };
            const api::DesignOutcome outcome = api::design(plan, hooks);
            return std::pair(api::to_json(outcome), outcome.store_error);
          },
          Unlocked());
  m.def("plan_design", &api::plan_design, Unlocked());
  m.def("plan_design_study", &api::plan_design_study, Unlocked());
  m.def("redesigned", &api::redesigned);
  m.def(
      "evaluate_orders",
      [](const std::string& packed, const std::vector<RunOrder>& orders) {
        return api::evaluate_orders(packed, orders);
      },
      Unlocked());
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
}

}  // namespace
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
