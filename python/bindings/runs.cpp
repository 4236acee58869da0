#include "api/drawing.hpp"
#include "api/training_launch.hpp"
#include "bindings.hpp"

namespace ridgesim {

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
        return std::pair(api::to_json(found), api::notes_on(found));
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
        return std::pair(api::to_json(found), api::notes_on(found.search));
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
        return std::pair(api::to_json(scaling), api::notes_on(scaling, weak));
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

}  // namespace ridgesim
