#include "study/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "planning/stack_rules.hpp"
#include "study/model_notes.hpp"

namespace ridgesim {
namespace {

/// Keys that were changed from their defaults and do not apply to this job or model.
std::vector<std::string> idle_keys(const Workload& workload, const Plan& plan) {
  const Job& job = workload.job;
  const Job usual;
  const bool training = job.trains();
  const bool dense = workload.model.experts == 0;
  const bool graph = workload.graph.given();
  const bool listed = workload.graph.listed();
  const bool infers = !training && !graph;
  const bool serves = job.serves();
  const ServingJob& serving = job.serving;
  const bool drawn = !serves || serving.trace.empty();
  std::vector<std::string> keys = graph ? std::vector<std::string>{} : idle_keys(workload.model);
  const auto note = [&](bool applies, const char* key, auto member) {
    if (!applies && job.*member != usual.*member) keys.push_back(std::string("job.") + key);
  };
  note(training && !graph, "seq_len", &Job::seq_len);
  note(training, "tokens", &Job::tokens);
  note(training && !graph, "dropout", &Job::dropout);
  note(training, "optimizer", &Job::optimizer);
  note(graph && !training, "steps", &Job::steps);
  note(training, "lora_rank", &Job::lora_rank);
  note(training, "frozen_layers", &Job::frozen_layers);
  note(training, "checkpoint_interval", &Job::checkpoint_interval);
  note(infers && drawn && workload.model.speech.bands == 0, "input_len", &Job::input_len);
  note(infers && drawn && workload.model.generates(), "output_len", &Job::output_len);
  note(infers, "max_batch_tokens", &Job::max_batch_tokens);
  note(!listed, "sparse", &Job::sparse);
  note(!listed, "head_dtype", &Job::head_dtype);
  note(!listed && (!serves || serving.load_kind() == LoadKind::closed_loop ||
                   (serving.load_kind() == LoadKind::offline && !serving.requests)),
       "batch", &Job::batch);
  note(!training && !workload.graph.imported() && workload.model.generates(), "kv_dtype",
       &Job::kv_dtype);
  note(!graph, "images", &Job::images);
  note(!graph && workload.model.speech.bands == 0, "audio", &Job::audio);
  const VisionTower& vision = workload.model.vision;
  const bool sized = job.images > 0 && (vision.side > 0 ? vision.tiles > 1 : !vision.fixed_tokens);
  note(sized, "image_width", &Job::image_width);
  note(sized, "image_height", &Job::image_height);
  note(!dense, "routing", &Job::routing);
  note(!dense, "expert_imbalance", &Job::expert_imbalance);
  const bool names_blocks = serves && RequestSource(job).names_blocks();
  const ServingJob& idle = usual.serving;
  for (const auto& [key, changed, applies] :
       std::initializer_list<std::tuple<const char*, bool, bool>>{
           {"job.load", serving.load.has_value(), true},
           {"job.rate", serving.rate > 0, true},
           {"job.requests", serving.requests.has_value(), true},
           {"job.trace", !serving.trace.empty(), true},
           {"job.length_spread", serving.length_spread > 0, drawn},
           {"job.length_ratio", serving.length_ratio < 1, drawn},
           {"job.trace_speed", serving.trace_speed != 1, serving.load_kind() == LoadKind::trace},
           {"job.block_tokens", serving.block_tokens != idle.block_tokens, names_blocks},
           {"job.router", serving.router != idle.router,
            (plan.dp > 1 || serving.prefill.chips > 1) &&
                (names_blocks || serving.router != Router::cache_aware)},
           {"job.seed", serving.seed != idle.seed, true},
           {"job.prefix_len", serving.prefix_len > 0, workload.model.caches_prompts()},
           {"job.prefix_hits", serving.prefix_hits != idle.prefix_hits, serving.prefix_len > 0},
           {"job.target", serving.target.given(), true},
           {"job.target.percentile", serving.target.percentile != idle.target.percentile,
            serving.target.given()},
           {"job.draft.tokens", serving.draft.tokens > 0, true},
           {"job.draft.acceptance", serving.draft.acceptance != idle.draft.acceptance,
            serving.draft.tokens > 0},
           {"job.draft.layers", serving.draft.layers != idle.draft.layers,
            serving.draft.tokens > 0},
           {"job.prefill", serving.prefill.chips != 0, true},
           {"job.prefill.tp", serving.prefill.tp.has_value(), serving.prefill.chips != 0},
           {"job.prefill.pp", serving.prefill.pp.has_value(), serving.prefill.chips != 0},
           {"job.prefill.ep", serving.prefill.ep.has_value(), serving.prefill.chips != 0},
           {"job.prefill.expert_tp", serving.prefill.expert_tp.has_value(),
            serving.prefill.chips != 0},
           {"job.experts", serving.experts.chips > 0, true},
           {"job.experts.micro_batches",
            serving.experts.micro_batches != idle.experts.micro_batches, serving.experts.chips > 0},
           {"job.start", serving.start != idle.start, serving.load_kind() == LoadKind::closed_loop},
           {"job.max_sequences", serving.max_sequences > 0, true},
           {"job.stream_tokens", serving.stream_tokens > 1, true},
           {"job.turns", serving.turns > 1, true},
           {"job.conversations", serving.conversations != idle.conversations, serving.turns > 1},
           {"job.cache_tier", !serving.cache_tier.empty(), names_blocks},
           {"job.two_batch_overlap", serving.two_batch_overlap,
            (exchanges_tokens(plan) && plan.pp == 1) || (!dense && serving.prefill.chips > 1)},
           {"job.expert_spread", serving.expert_spread != idle.expert_spread,
            !dense && job.routing != Routing::balanced},
           {"job.redundant_experts", serving.redundant_experts > 0,
            plan.ep > 1 || (!dense && serving.prefill.chips + serving.experts.chips > 1)}}) {
    if (changed && !(serves && applies)) keys.emplace_back(key);
  }
  for (const auto& [kind, applies] : {std::pair(Placed::experts, !dense),
                                      {Placed::kv_cache, !training},
                                      {Placed::optimizer, training}}) {
    if (!applies && lower(workload.places.homes[kind]) != "auto")
      keys.push_back("plan.place." + std::string(name(kind)));
  }
  if (serves && workload.plan.micro_batch > 1) keys.emplace_back("plan.micro_batch");
  if (workload.plan.cp_method != ContextMethod::ring && plan.cp == 1)
    keys.emplace_back("plan.cp_method");
  if (!listed && workload.graph.repeat > 1) keys.emplace_back("graph.repeat");
  if (!graph && workload.graph.tokens > 1) keys.emplace_back("graph.tokens");
  if (!workload.graph.imported() && workload.graph.batch > 1) keys.emplace_back("graph.batch");
  return keys;
}

/// Keys of the other kind of tensor unit that were changed from their defaults.
std::vector<std::string> keys_of_other_units(const TensorUnits& units) {
  const TensorUnits usual;
  const bool mma = units.kind == TensorKind::mma;
  const auto sides = [](const TileShape& tile) { return std::tie(tile.m, tile.n, tile.k); };
  std::vector<std::string> keys;
  for (const auto& [key, idle] : std::initializer_list<std::pair<const char*, bool>>{
           {"rows", mma && units.rows != usual.rows},
           {"cols", mma && units.cols != usual.cols},
           {"dataflow", mma && units.dataflow != usual.dataflow},
           {"load_rows", mma && units.load_rows != usual.load_rows},
           {"double_buffered", mma && units.double_buffered != usual.double_buffered},
           {"macs_per_cell", mma && units.macs_per_cell.sum() > 0},
           {"macs_per_cycle",
            !mma && units.macs_per_cell.sum() > 0 && units.macs_per_cycle.sum() > 0},
           {"tile", !mma && sides(units.tile) != sides(usual.tile)},
           {"group", !mma && units.group != usual.group},
           {"synchronous_macs", !mma && units.synchronous_macs != usual.synchronous_macs},
           {"latency", !mma && units.latency != usual.latency}}) {
    if (idle) keys.push_back(std::string("chip.cores.tensor_units.") + key);
  }
  return keys;
}

/// The default static powers are those of a GPU's core and of a stack of HBM.
void add_static_power_notes(const Chip& chip, std::vector<std::string>& notes) {
  const Power usual;
  const auto note = [&](const char* key, const char* suits, Watts each, Count count) {
    notes.push_back(fmt::format(
        "chip.power.static.{} is {}, which suits {}, so {} of them draw {} at rest; give your own",
        key, pretty(each), suits, pretty_count(count), pretty(each * real(count))));
  };
  constexpr Count most_large_cores = 320;
  if (chip.power.per_core == usual.per_core && chip.cores.count > most_large_cores)
    note("core", "a core as large as a GPU's", usual.per_core, chip.cores.count);
  constexpr Count most_large_stacks = 8;
  if (chip.power.per_stack == usual.per_stack && chip.memory.stacks > most_large_stacks &&
      chip.memory.stack.mounting == Mounting::board)
    note("stack", "a stack of HBM", usual.per_stack, chip.memory.stacks);
}

void add_die_notes(const Chip& chip, std::vector<std::string>& notes) {
  const DieLink usual;
  const DieLink& link = chip.die_link;
  const Silicon& silicon = chip.silicon;
  if (silicon.dies == 1 && link.kind.empty() &&
      (link.bandwidth.positive() || link.data != usual.data || link.devices != usual.devices))
    notes.emplace_back("chip.die_link has no effect on one die; raise chip.silicon.dies");
  if (silicon.base.dies == 0 && !silicon.base.process.kind.empty())
    notes.emplace_back("chip.silicon.base.process has no effect; raise chip.silicon.base.dies");
  if (link.data == DieData::local && chip.memory.stacks % silicon.dies != 0)
    notes.push_back(fmt::format(
        "{} cannot be shared equally among {} dies; they are timed as if they could, which is too "
        "fast, so make chip.memory.stacks a multiple of chip.silicon.dies",
        counted(chip.memory.stacks, "memory stack"), silicon.dies));
}

void add_design_notes(const Chip& chip, std::vector<std::string>& notes) {
  if (const auto keys = keys_of_other_units(chip.cores.tensor_units); !keys.empty())
    notes.push_back(fmt::format("no effect on tensor units of the kind {}: {}",
                                name(chip.cores.tensor_units.kind), join(keys)));
  if (channel_duty(chip.memory) < 1)
    notes.push_back(fmt::format(
        "a memory stack's channels can fill only {} of its pins; raise chip.memory.stack.channels",
        percent(channel_duty(chip.memory))));
  for (const Cache& cache : chip.caches) {
    const BytesPerSecond rate = cache.bandwidth * chip.clock;
    if (rate >= pin_bandwidth(chip.memory)) continue;
    notes.push_back(
        fmt::format("the {0} cache, at {1}, is slower than the {2} of the memory behind it; raise "
                    "chip.caches.{0}.bandwidth",
                    cache.name, pretty(rate), pretty(pin_bandwidth(chip.memory))));
  }
  add_die_notes(chip, notes);
  add_static_power_notes(chip, notes);
  std::vector<std::string> flat;
  const Silicon& silicon = chip.silicon;
  for (const auto& [key, value] :
       {std::pair("chip.silicon.datapath_factor", silicon.datapath_factor),
        {"chip.silicon.sram_factor", silicon.sram_factor},
        {"chip.silicon.uncore_share", silicon.uncore_share},
        {"chip.price.markup", chip.price.markup}}) {
    if (value > 0) flat.emplace_back(key);
  }
  if (!flat.empty())
    notes.push_back(
        "flat factors stand in for the laws of area and price, so some resources come free; set "
        "them to 0 before comparing designs: " +
        join(flat));
}

}  // namespace

std::vector<std::string> implausible_values(const Machine& machine) {
  std::vector<std::string> warnings;
  const auto expect = [&]<class Figure>(const std::string& key, Figure value, double least,
                                        double most) {
    if (!value.positive() || (value.value >= least && value.value <= most)) return;
    warnings.push_back(fmt::format("{} is {}, where {} to {} is usual; check its unit", key,
                                   pretty(value), pretty(Figure{least}), pretty(Figure{most})));
  };
  const Chip& chip = machine.chip;
  expect("chip.clock", chip.clock, 1e8, 8e9);
  expect("chip.cores.sram.capacity", chip.cores.sram.capacity, 8e3, 1e9);
  expect("chip.power.limit", chip.power.limit, 1, 3e4);
  for (const Cache& cache : chip.caches)
    expect("chip.caches." + cache.name + ".capacity", cache.capacity, 1e5, 5e10);
  if (chip.memory.stacks > 0) {
    expect("chip.memory.stack.capacity", chip.memory.stack.capacity, 2.5e8, 1e12);
    expect("chip.memory.stack.width", chip.memory.stack.width, 1,
           std::max(512.0, 2 * chip.memory.stack.standard_width.value));
    if (const double gigabits = chip.memory.stack.pin_rate.value * 8e-9;
        gigabits < 0.4 || gigabits > 40)
      warnings.push_back(fmt::format(
          "chip.memory.stack.pin_rate is {} Gb/s, where 0.4 to 40 is usual; check its unit",
          pretty_number(gigabits)));
  }
  for (const Tier& tier : machine.network)
    expect("network." + tier.name + ".link.bandwidth", tier.link.bandwidth, 1e8, 5e12);
  for (const MemoryTier& tier : chip.memory_tiers)
    expect("chip.memory_tiers." + tier.name + ".bandwidth", tier.bandwidth, 1e9, 2e14);
  add_design_notes(chip, warnings);
  return warnings;
}

std::vector<std::string> warnings_for(const Scenario& scenario, const Result& result) {
  const Workload& workload = scenario.workload;
  const Model& model = workload.model;
  const Job& job = result.job;
  const Plan& plan = result.plan;
  std::vector<std::string> warnings = implausible_values(scenario.machine);
  for (const Obstacle& obstacle : result.economics.obstacles)
    warnings.push_back("this chip cannot be built: " + obstacle.text);
  if (result.devices > 1) {
    warnings.push_back(fmt::format(
        "each chip is {} devices, so the plan has {} ranks, and the memory is one device's",
        result.devices, pretty_count(result.devices * result.chips)));
  }
  if (!model.note.empty()) warnings.push_back(model.name + ": " + model.note);
  if (!workload.graph.given()) add_model_notes(scenario, plan, warnings);
  if (const auto keys = idle_keys(workload, plan); !keys.empty()) {
    warnings.push_back(
        fmt::format("no effect with this model, job.kind={} and the job's other keys: {}",
                    name(job.kind), join(keys)));
    if (!workload.graph.given() &&
        std::ranges::count(keys, job.trains() ? "job.input_len" : "job.seq_len") > 0)
      warnings.emplace_back(
          "a sequence's length is job.seq_len in training, and job.input_len and job.output_len "
          "in inference");
  }
  if (workload.graph.listed()) return warnings;
  const Count prompt = job.reads_text ? job.prompt_len(workload.job.input_len) : 1;
  const Count length =
      job.trains() ? job.seq_len : prompt + (job.output_len > 1 ? workload.job.output_len - 1 : 0);
  if (model.context > 0 && length > model.context) {
    warnings.push_back(
        fmt::format("sequences of {} tokens are longer than the {} that the model was built for",
                    length, model.context));
  }
  constexpr double most_usual_tokens = 1e9;
  if (const double tokens = real(job.batch.value_or(1)) * real(job.seq_len);
      job.trains() && !workload.graph.given() && tokens > most_usual_tokens)
    warnings.push_back(fmt::format(
        "job.batch counts sequences, so a step has {} tokens; if it is tokens, divide it by "
        "job.seq_len",
        pretty_large(tokens)));
  const bool batched = !job.serves() || job.serving.load_kind() == LoadKind::closed_loop;
  if (const Count idle = plan.dp - job.batch.value_or(1); batched && idle > 0) {
    warnings.push_back(fmt::format("{} of the {} replicas are idle; raise job.batch or lower chips",
                                   idle, plan.dp));
  }
  if (model.experts % plan.ep != 0 && !(job.serves() && job.serving.redundant_experts > 0))
    warnings.push_back(fmt::format("ep {} does not divide the {} experts, so some are held twice",
                                   plan.ep, model.experts));
  if (model.heads % plan.tp != 0) {
    warnings.push_back(
        fmt::format("tp {} does not divide the {} heads, so they are padded; many stacks refuse "
                    "that, and another count of chips may be faster",
                    plan.tp, model.heads));
  }
  const Software& software = scenario.machine.software;
  if (!workload.graph.given()) {
    for (std::string& objection : objections(plan, software, model, job.trains()))
      warnings.push_back(std::move(objection));
  }
  if (const std::string objection =
          job.serves() ? serving_objection(plan, software, job.serving, PoolRole::decode) : "";
      !objection.empty())
    warnings.push_back(
        fmt::format("{} {}; the plan is simulated all the same", software.name, objection));
  if (job.serves() && software.batching.cache_share > 0 &&
      software.batching.memory_share != Batching{}.memory_share)
    warnings.emplace_back(
        "software.batching.memory_share has no effect unless software.batching.cache_share is 0");
  return warnings;
}

}  // namespace ridgesim
