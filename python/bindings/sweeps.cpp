#include "api/design.hpp"
#include "api/sweep.hpp"
#include "bindings.hpp"

namespace ridgesim {

namespace {

/// Work on a cluster waits in Python, which hears Ctrl-C itself, and only on this thread.
template <class Work>
auto stoppably(bool local, const Work& work) {
  return local ? patiently([] {}, work) : work();
}

}  // namespace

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
            api::SweepOutcome outcome = stoppably(!remote, [&] { return api::sweep(plan, hooks); });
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
            const api::DesignOutcome outcome =
                stoppably(!remote, [&] { return api::design(plan, hooks); });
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

}  // namespace ridgesim
