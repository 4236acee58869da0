#include "api/study.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_group.h>

#include <future>
#include <ranges>

#include "api/argument_notes.hpp"
#include "api/json.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "execute/simulator.hpp"
#include "input/arguments.hpp"
#include "input/description.hpp"
#include "input/evidence_file.hpp"
#include "input/expand.hpp"
#include "input/network_columns.hpp"
#include "input/text_file.hpp"
#include "reference/trust.hpp"
#include "study/pool_split.hpp"
#include "study/uncertainty.hpp"

namespace ridgesim::api {
namespace {

template <class Work>
auto locating(const Entries& entries, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw located(error, entries);
  }
}

/// Adds how far the result may be from a measurement.
void qualify(Result& result, const Scenario& scenario) {
  result.trust = trust_in(scenario.machine, result);
  result.interval =
      intervals_of(shipped_evidence(family_of(scenario.machine.chip)), scenario, result);
}

/// The plan keys that were given as overrides.
OpenPlan required_plan(const Inputs& inputs) {
  Workload holder;
  const FieldTable fields = fields_of(holder);
  for (const auto& [key, value] : inputs.settings) {
    if (key.starts_with("plan.") && !key.starts_with("plan.place."))
      field_at(fields, key).set(value);
  }
  if (holder.plan.order.empty()) holder.plan.order = inputs.scenario.workload.plan.order;
  return holder.plan;
}

/// A collective's machine has as many chips as it has ranks, on the network that its keys describe.
void size_for_collective(Entries& machine, Entries& arguments, const Query& query) {
  const auto take = [&](const char* key) { return take_argument(arguments, key); };
  const Location where{"argument"};
  NetworkColumns fabric{
      take("fabric"), take("ranks_per_node"), take("nics_per_node"), take("nic_gbps"), false,
      where};
  const Entry* chips = find_entry(machine, "chips");
  const Count needed = query.ranks.value_or(0) * query.stride;
  const double held = chips != nullptr ? parse_number(chips->value) : 1;
  const bool reshaped =
      !(fabric.fabric + fabric.node_size + fabric.nics_per_node + fabric.nic_gbps).empty();
  if (needed > 0 && (real(needed) > held || reshaped))
    machine.push_back({"chips", std::to_string(needed), where});
  fabric.spans_nodes = fabric.node_size.empty()
                           ? fabric.fabric.find('+') != std::string::npos ||
                                 !(fabric.nics_per_node + fabric.nic_gbps).empty()
                           : (needed > 0 ? real(needed) : held) > parse_number(fabric.node_size);
  if (reshaped) reshape_network(machine, fabric);
}

}  // namespace

Result run(const Inputs& inputs, const RunOptions& options) {
  Result result = locating(inputs.entries, [&] { return simulate(inputs.scenario, options); });
  qualify(result, inputs.scenario);
  std::ranges::move(
      argument_notes(inputs, result, options.sensitivity && options.fidelity == Fidelity::fast),
      std::back_inserter(result.warnings));
  const bool given_here = std::ranges::count(inputs.settings, "published.flops_per_chip",
                                             &Settings::value_type::first) > 0;
  const Published& published = inputs.scenario.workload.published;
  if (published.flops_per_chip.positive() &&
      (given_here || (inputs.settings.empty() &&
                      (published.machine.empty() || published.machine == result.machine)))) {
    result.published = published;
  }
  return result;
}

Scaling scale(const Inputs& inputs, const std::string& sizes, bool weak, Fidelity fidelity) {
  ScaleOptions options{{}, weak, required_plan(inputs), fidelity};
  const Entry argument{"chips", sizes, {"argument"}};
  Machine holder;
  const FieldTable fields = fields_of(holder);
  const std::vector<std::string> values = expand_values(argument);
  constexpr std::size_t most_sizes = 4096;
  if (values.size() > most_sizes)
    throw InputError(argument.where, "chips", "has more than 4,096 sizes; use a step such as :x2");
  for (const std::string& value : values) {
    locating({argument}, [&] { field_at(fields, "chips").set(value); });
    options.chips.push_back(holder.chips);
  }
  holder = inputs.scenario.machine;
  holder.chips = *std::max_element(options.chips.begin(), options.chips.end());
  locating({argument}, [&] { check(holder); });
  Scaling scaling =
      locating(inputs.entries, [&] { return ridgesim::scale(inputs.scenario, options); });
  for (ScalePoint& point : scaling.points) {
    if (point.result) qualify(*point.result, point.scenario);
  }
  return scaling;
}

Scaling scale_replanned(Inputs inputs, const std::string& sizes, bool weak, Fidelity fidelity) {
  inputs.scenario.workload.plan = required_plan(inputs);
  return scale(inputs, sizes, weak, fidelity);
}

Sides load_sides(const Source& a, const Source& b, const Source& workload,
                 const Overrides& arguments) {
  std::array<Entries, 2> overrides;
  for (const Entry& entry : parse_overrides(arguments)) {
    const bool one_sided = entry.key.starts_with("a.") || entry.key.starts_with("b.");
    const std::vector<std::string> values = list_items(entry);
    if (values.empty() || values.size() > (one_sided ? 1 : 2))
      throw InputError(entry.where, entry.key,
                       "takes one value, or two as in job.dtype=fp8,fp4; use `sweep` for more");
    for (std::size_t side = 0; side < 2; ++side) {
      if (one_sided && entry.key.front() != "ab"[side]) continue;
      overrides[side].push_back(
          {entry.key.substr(one_sided ? 2 : 0), values[side % values.size()], entry.where});
    }
  }
  return {load_located(a, workload, overrides[0]), load_located(b, workload, overrides[1])};
}

Comparison compare(const Sides& sides, Fidelity fidelity) {
  Comparison comparison = locating(sides.b.entries, [&] {
    return ridgesim::compare(sides.a.scenario, sides.b.scenario, fidelity);
  });
  qualify(comparison.a, sides.a.scenario);
  qualify(comparison.b, sides.b.scenario);
  comparison.interval =
      intervals_of(shipped_evidence(), sides.a.scenario, sides.b.scenario, comparison);
  return comparison;
}

Search search(const Inputs& inputs, std::size_t keep, Fidelity fidelity) {
  if (inputs.scenario.workload.graph.listed())
    throw InputError("graph", "has no plan to search for; use `ridgesim run`");
  return locating(inputs.entries, [&] {
    Settings split = split_is_open(inputs.scenario) ? best_split(inputs.scenario) : Settings{};
    std::erase_if(split, [](const auto& setting) { return setting.first.starts_with("plan."); });
    const Scenario settled = split.empty() ? inputs.scenario : changed(inputs.scenario, split);
    Scenario scenario = settled;
    Simulator simulator(settled.machine, settled.workload, Fidelity::fast);
    // An imported graph's usual batch follows its plan, and all the plans must do the same work.
    if (scenario.workload.graph.imported()) scenario.workload.job.batch = simulator.batch();
    Search found{rank_plans(simulator, required_plan(inputs), keep), {}};
    for (const RankedPlan& ranked : found.ranking.best) {
      scenario.workload.plan = pinned(ranked.plan);
      Point& point = found.points.emplace_back(Point{.settings = split});
      for (const auto& [key, value] : settings_of(ranked.plan))
        point.settings.emplace_back("plan." + key, value);
      point.result = simulate(
          scenario, {.fidelity = fidelity, .remedies = !found.ranking.fits, .curve = false});
      qualify(*point.result, scenario);
      point.reason = reason_against(*point.result);
    }
    return found;
  });
}

KernelReport kernel(const std::string& machine, const std::string& kind, const Overrides& arguments,
                    Fidelity fidelity, Trace* trace) {
  return kernel_on(machine_source(machine), kind, arguments, fidelity, trace);
}

KernelReport kernel_on(const Source& machine, const std::string& kind, const Overrides& arguments,
                       Fidelity fidelity, Trace* trace) {
  KernelReport report;
  Query& query = report.query;
  FieldTable kinds;
  Fields(kinds).choice("kernel", query.kind, "").set(kind);

  Entries own;
  Entries overrides;
  Entries network;
  for (const std::string& argument : arguments) {
    const Entry entry = parse_argument(argument);
    const std::string& key = entry.key;
    const bool fabric =
        query.kind == QueryKind::collective &&
        (key == "fabric" || key == "ranks_per_node" || key == "nics_per_node" || key == "nic_gbps");
    const bool hardware =
        key.find('.') != std::string::npos || key == "chip" || key == "chips" || key == "software";
    Entries& list = fabric ? network : (hardware ? overrides : own);
    if (find_entry(list, key) != nullptr)
      throw InputError(entry.where, key, "is given twice; keep one");
    list.push_back(entry);
  }
  ridgesim::apply(own, [&] { return fields_of(query); });
  Entries entries = machine.entries;
  append_expanded(entries, overrides, Side::machine);
  if (query.kind == QueryKind::collective) size_for_collective(entries, network, query);
  // A collective on its own goes through the library that training uses.
  entries = with_default_software(
      entries, query.kind == QueryKind::collective ? JobKind::train : JobKind::infer);
  report.machine = make_machine(entries);
  entries.insert(entries.end(), own.begin(), own.end());
  report.answer =
      locating(entries, [&] { return answer(report.machine, query, fidelity, trace, true); });
  return report;
}

std::vector<std::string> notes_on(const Scaling& scaling, bool weak) {
  std::vector<std::string> notes;
  bool follows_arrivals = false;
  for (const ScalePoint& point : scaling.points | std::views::reverse) {
    if (!point.result) continue;
    notes = point.result->warnings;
    follows_arrivals |= point.result->follows_arrivals();
  }
  if (follows_arrivals && !weak) notes.emplace_back(arrivals_warning);
  return notes;
}

std::vector<std::string> notes_on(const Search& search) {
  const auto& best = search.points.front().result;
  return best ? best->warnings : std::vector<std::string>{};
}

void supervise(const std::function<void()>& work, const std::function<void()>& poll) {
  tbb::task_group group;
  auto finished = std::async(std::launch::async, [&] { group.run_and_wait(work); });
  try {
    while (finished.wait_for(std::chrono::milliseconds(40)) != std::future_status::ready) poll();
  } catch (...) {
    group.cancel();
    finished.wait();
    throw;
  }
  finished.get();
}

std::shared_ptr<void> limit_threads(std::size_t threads) {
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                               threads);
}

void write_requests(const std::vector<RequestRecord>& requests, const std::string& path) {
  std::string text =
      "arrival_s,input_len,output_len,cached_len,replica,admitted_s,first_token_s,finish_s,"
      "steady\n";
  for (const RequestRecord& own : requests)
    fmt::format_to(std::back_inserter(text), "{:.6f},{},{},{},{},{:.6f},{:.6f},{:.6f},{}\n",
                   own.arrival.value, own.input, own.output, own.cached, own.replica,
                   own.admitted.value, own.first_token.value, own.finish.value, own.steady);
  write_text(path, text);
}

void write_trace(const Trace& trace, const std::string& path) { write_text(path, to_json(trace)); }

}  // namespace ridgesim::api
