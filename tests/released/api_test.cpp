// A user's program, written against release 0.2.0, that calls every public function of sim/api.
// Add to it, but do not change it to suit a later release. No check rests on a predicted figure.
#include <algorithm>

#include "api/json.hpp"
#include "api/load.hpp"
#include "api/measure.hpp"
#include "api/store.hpp"
#include "api/study.hpp"
#include "api/sweep.hpp"
#include "support/testing.hpp"

namespace {

using namespace ridgesim;

api::Inputs training() {
  return api::load("dgx-h100", "llama-3.2-1b", {"job.kind=train", "job.batch=16"});
}

template <class T>
bool json_has(const T& value, const std::string& key) {
  return mentions(api::to_json(value), '"' + key + '"');
}

TEST_CASE("Released API: descriptions load from names, text and sources") {
  CHECK_FALSE(api::version().empty());
  const api::Inputs inputs = api::load("h100-sxm", "llama-3.2-1b", api::Overrides{"job.batch=3"});
  CHECK(inputs.settings == Settings{{"job.batch", "3"}});
  CHECK(inputs.scenario.workload.job.batch == 3);

  const api::Source machine = api::with_overrides(api::machine_source("dgx-h100"), {"chips=4"});
  const api::Source workload = api::parse_source("model: llama-3.2-1b\n", true, "mine");
  CHECK(api::workload_source("llama-3.2-1b").is_workload);
  CHECK(
      api::load_sources(api::unpack_source(api::pack(machine)), workload).scenario.machine.chips ==
      4);
  CHECK(api::load_sources(machine, workload, {"chips=2"}).scenario.machine.chips == 2);

  CHECK(api::load_machine("h100-sxm").chip.name == "h100-sxm");
  const Scratch scratch;
  const Machine pair = api::load_machine("dgx-h100", {"chips=2"}, JobKind::train);
  CHECK(api::load_machine(scratch.write("m.yaml", api::to_yaml(pair))).chips == 2);
  const Workload shallow = api::load_workload("llama-3.2-1b", {"model.layers=2"});
  CHECK(api::load_workload(scratch.write("w.yaml", api::to_yaml(shallow))).model.layers == 2);
  CHECK(model_size(shallow.model).parameters > 0);
  CHECK(mentions(api::to_dot(shallow), "digraph"));
  CHECK_THROWS_AS(api::load("h100-sxm", "no-such-model"), InputError);
}

TEST_CASE("Released API: descriptions, presets and keys are described") {
  const api::Description chip = api::describe("h100-sxm", {"chip.memory.stacks=6"});
  CHECK(std::get<Machine>(chip.subject).chip.memory.stacks == 6);
  CHECK(json_has(chip, "peak_flops"));
  CHECK(std::holds_alternative<Software>(api::describe("vllm").subject));
  const api::Description graph = api::describe_source(api::workload_source("parallel-layer"));
  CHECK(std::get<Workload>(graph.subject).graph.operators.at(0).name == "norm");

  const std::vector<api::PresetInfo> presets = api::list_presets();
  CHECK(json_has(presets, "h100-sxm"));
  CHECK_FALSE(api::kind_yaml("nvlink4").empty());
  CHECK(mentions(api::key_reference(), "chip.clock"));
  CHECK(mentions(api::json_schema("machine"), "properties"));
}

TEST_CASE("Released API: a run of each kind") {
  Trace trace;
  const Result step = api::run(training(), {.fidelity = Fidelity::fast,
                                            .trace = &trace,
                                            .operators = true,
                                            .remedies = false,
                                            .curve = false,
                                            .sensitivity = true});
  CHECK(step.plan.tp * step.plan.cp * step.plan.pp * step.plan.dp == 8);
  CHECK(step.goodput.has_value());
  CHECK_FALSE(step.ops.empty());
  CHECK_FALSE(step.sensitivity.empty());
  CHECK(step.memory[MemoryKind::optimizer].positive());
  CHECK(json_has(step, "mfu"));
  const auto time = std::ranges::find(metrics(), "time_s", &Metric::key);
  REQUIRE(time != metrics().end());
  CHECK(time->read(step) == step.time.value);

  const Scratch scratch;
  api::write_trace(trace, scratch.path("trace.json"));
  CHECK(mentions(scratch.read("trace.json"), "traceEvents"));
  CHECK(json_has(trace, "dur"));

  // A scenario may be changed in place.
  api::Inputs inputs = api::load("h100-sxm", "llama-3.2-1b");
  inputs.scenario.workload.job.batch = 4;
  const Result batch = api::run(inputs);
  CHECK(batch.job.batch == 4);
  CHECK((batch.prefill && batch.decode && batch.ttft && batch.tpot));
  inputs.scenario.workload.model.layers *= 2;
  CHECK(api::run(inputs).memory[MemoryKind::weights] > batch.memory[MemoryKind::weights]);

  const Result server =
      api::run(api::load("h100-sxm", "llama-3.2-1b", {"job.kind=serve", "job.requests=20"}));
  CHECK(server.serving.value().load.requests == 20);
  CHECK(api::run(api::load("dgx-h100", "parallel-layer")).custom_graph);
  CHECK_FALSE(api::run(api::load("h100-sxm", "llama-3.1-405b")).fits());
}

TEST_CASE("Released API: studies, and the database that keeps them") {
  const std::shared_ptr<void> limit = api::limit_threads(1);
  const api::Inputs inputs = training();
  Scaling scaling;
  api::supervise([&] { scaling = api::scale(inputs, "4,8", true); }, [] {});
  CHECK(json_has(scaling, "efficiency"));
  CHECK(api::scale(inputs, "8", false, Fidelity::fast).points.size() == 1);
  CHECK(api::scale_replanned(inputs, "8", false).points.size() == 1);
  CHECK(api::scale_replanned(inputs, "8", true, Fidelity::fast).points.size() == 1);
  const api::Search search = api::search(inputs, 2);
  CHECK(json_has(search, "plans_considered"));
  CHECK(api::search(inputs, 1, Fidelity::fast).points.size() == 1);
  const api::Sides sides =
      api::load_sides(api::machine_source("h100-sxm"), api::machine_source("b200"),
                      api::workload_source("llama-3.2-1b"), {"job.batch=2,4"});
  const Comparison comparison = api::compare(sides);
  CHECK(json_has(comparison, "factors"));
  CHECK(api::compare(sides, Fidelity::fast).b.job.batch == 4);

  const Scratch scratch;
  const std::string db = scratch.path("r.db");
  const Count id = api::save_run(db, inputs, api::run(inputs));
  const Count study = api::save_scaling(db, inputs, scaling);
  CHECK(api::save_search(db, inputs, search) > study);
  CHECK(api::save_comparison(db, sides, comparison) > study);
  CHECK(api::stored_studies(db).rows.size() == 3);
  const SqlTable runs = api::stored_runs(db);
  CHECK(runs.rows.size() == 7);
  CHECK(json_has(runs, "runs"));
  const RunFilter filter{.id = std::nullopt,
                         .study = study,
                         .last = 1,
                         .machine = "dgx",
                         .workload = "llama",
                         .feasible = true,
                         .pareto = false};
  CHECK(api::stored_runs(db, filter).rows.size() == 1);
  const api::StoredRun stored = api::stored_inputs(db, id);
  CHECK(stored.version == api::version());
  CHECK(stored.inputs.scenario.workload.job.batch == 16);

  std::string text;
  api::export_table(db, "ladder", {}, api::ExportFormat::json,
                    [&](std::string_view piece) { text += piece; });
  CHECK(mentions(text, "cause"));
  api::export_file(db, "results", filter, api::ExportFormat::csv, scratch.path("r.csv"));
  CHECK(mentions(scratch.read("r.csv"), "dgx-h100"));
  CHECK_THROWS_AS(api::stored_runs(scratch.write("text.db", std::string(200, 'x'))), StoreError);
}

TEST_CASE("Released API: kernels and collectives") {
  const api::Overrides shape{"m=256", "n=256", "k=256"};
  const api::KernelReport product = api::kernel("h100-sxm", "gemm", shape);
  CHECK(product.query.m == 256);
  CHECK(product.answer.kernels.at(product.answer.main).timed.time.positive());
  CHECK(json_has(product, "limited_by"));
  Trace first, second;
  api::kernel("h100-sxm", "gemm", shape, Fidelity::detailed, &first);
  const api::Source node = api::machine_source("dgx-h100");
  api::kernel_on(node, "gemm", shape, Fidelity::detailed, &second);
  CHECK_FALSE(first.spans.empty());
  CHECK_FALSE(second.spans.empty());
  CHECK(api::kernel_on(node, "collective", {"op=all_reduce", "bytes=1e6"})
            .answer.collective.has_value());
}

TEST_CASE("Released API: sweeps") {
  const api::Sweep plan =
      api::plan_sweep({api::machine_source("h100-sxm")}, {api::workload_source("llama-3.2-1b")},
                      {.arguments = {"job.batch=1,2"},
                       .samples = std::nullopt,
                       .seed = std::nullopt,
                       .require = {"area_mm2<=1e6"},
                       .maximize = {"tokens_per_s"},
                       .minimize = {"tpot_s"},
                       .show = {"mfu"},
                       .fidelity = Fidelity::fast,
                       .detail = true,
                       .sensitivity = false});
  CHECK(plan.size() == 2);
  CHECK(plan.swept_keys() == std::vector<std::string>{"job.batch"});
  CHECK(plan.shown.at(0).name() == "mfu");
  CHECK(json_has(plan, "objectives"));
  CHECK(api::estimate(plan).positive());

  const Scratch scratch;
  std::size_t seen = 0;
  const api::SweepOutcome outcome =
      api::sweep(plan, {.database = scratch.path("r.db"),
                        .on_points = [&](std::span<const Summary> some) { seen += some.size(); },
                        .remote = nullptr});
  CHECK(seen == 2);
  CHECK(outcome.study == 1);
  CHECK(plan.objectives.at(0).figure.of(outcome.points.at(0)).has_value());
  CHECK(json_has(outcome, "pareto"));
  CHECK(json_has(std::span<const Summary>(outcome.points), "point"));
  CHECK(api::sweep(plan).feasible == 2);

  CHECK_FALSE(api::plan_study("b200-against-h100").claims.empty());
  CHECK(api::plan_study("export-cap", {.samples = 3, .seed = 2}).size() == 3);
}

TEST_CASE("Released API: validation and calibration") {
  const Scratch scratch;
  const std::string path = scratch.path("timings.csv");
  // The times are made up.
  api::write_file(path,
                  "id,chip,m,n,k,time_us\na,h100-sxm,1,8192,8192,60\nb,h100-sxm,2,8192,8192,60\n"
                  "c,h100-sxm,4,8192,8192,60\nd,h100-sxm,8,8192,8192,60\ne,b200,8,8192,8192,30\n");
  CHECK(api::validate(path).rows.size() == 5);
  const api::ValidationReport report =
      api::validate(path, {"chip.memory.stacks=4"}, api::Conditions{"chip=b200"}, Fidelity::fast);
  CHECK(report.predictions.at(0).value.has_value());
  CHECK(json_has(report, "groups"));
  CHECK(mentions(api::predictions_json(report), "predicted"));
  api::write_predictions(report, scratch.path("out.csv"));
  CHECK(scratch.read("out.csv").starts_with("id,predicted,measured,error,note"));

  const api::Calibration calibration = api::calibrate({.files = {path},
                                                       .where = {"chip=h100-sxm"},
                                                       .overrides = {},
                                                       .keys = {"chip.memory.efficiency"},
                                                       .refit = {},
                                                       .restart = false,
                                                       .held_share = 0,
                                                       .held = {"id=d"}});
  CHECK(calibration.parameters.at(0).key == "chip.memory.efficiency");
  CHECK(calibration.held_after.rows == 1);
  CHECK(json_has(calibration, "held_back"));
}

}  // namespace
