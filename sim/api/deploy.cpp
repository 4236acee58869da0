#include "api/deploy.hpp"

#include <fmt/format.h>

#include "base/format.hpp"
#include "base/text.hpp"
#include "input/description.hpp"
#include "input/evidence_file.hpp"
#include "launch/servers.hpp"
#include "reference/trust.hpp"
#include "study/uncertainty.hpp"

namespace ridgesim::api {
namespace {

Inputs serving_inputs(const Source& machine, const Source& workload, Entries overrides,
                      const DeployOptions& options) {
  const auto supply = [&](const char* key, std::string_view value) {
    if (find_entry(overrides, key) == nullptr)
      overrides.insert(overrides.begin(), {key, std::string(value), {"deploy"}});
  };
  const Entry* kind = find_entry(workload.entries, "job.kind");
  if (kind == nullptr || lower(kind->value) != name(JobKind::serve))
    supply("job.kind", name(JobKind::serve));
  if (options.emit && find_entry(machine.entries, "software.name") == nullptr)
    supply("software", name(*options.emit));
  if (has_prefix(overrides, "job.prefill.") &&
      find_entry(workload.entries, "job.prefill.chips") == nullptr)
    supply("job.prefill.chips", "auto");
  return load_located(machine, workload, overrides);
}

void add_intervals(DeployedPoint& point, const Scenario& scenario) {
  point.row.interval =
      intervals_of(shipped_evidence(), changed(scenario, point.changes), point.result());
}

/// Numbers the points in the order in which they are stored: each frontier, and a best that is off
/// it.
void number_points(Deployments& found) {
  Count place = 0;
  for (MachineDeployments& own : found.machines) {
    for (DeployedPoint& point : own.frontier) {
      point.row.place = place++;
      point.row.pareto = true;
      if (own.best && own.best->changes == point.changes) own.best = point;
    }
    if (own.best && !own.best->row.pareto) own.best->row.place = place++;
  }
}

std::optional<std::size_t> cheapest_of(const Deployments& found) {
  const auto price = [&](std::size_t index) {
    const DeployedPoint& best = *found.machines[index].best;
    return best.rent_usd_per_hour() / (found.offered_rate ? 1 : best.result().tokens_per_s);
  };
  std::optional<std::size_t> winner;
  for (std::size_t index = 0; index < found.machines.size(); ++index) {
    if (found.machines[index].best && (!winner || price(index) < price(*winner))) winner = index;
  }
  return winner;
}

std::vector<std::string> warnings_of(const Deployments& found) {
  std::vector<std::string> warnings;
  for (const MachineDeployments& own : found.machines) {
    if (!own.best) continue;
    for (std::string warning : own.best->row.warnings) {
      // The search used the percentile, though its points have no target.
      if (warning.ends_with(": job.target.percentile") && found.target.given()) continue;
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
    }
  }
  return warnings;
}

std::string launch_of(const Deployments& found, const DeployOptions& options) {
  const DeployedPoint& best = *found.best();
  const Result& result = best.result();
  const Scenario scenario = changed(found.inputs[*found.winner].scenario, best.changes);
  const std::string load = found.offered_rate
                               ? pretty_number(*found.offered_rate) + " requests a second"
                               : counted(result.serving->load.clients, "client");
  return shell_comment(fmt::format(
             "{} on {} of {}: {}. With {}, it is simulated at {} tokens/s a chip and {} a user.",
             result.workload, counted(result.chips, "chip"), result.machine, best.row.label, load,
             pretty_number(best.tokens_per_s_per_chip()),
             pretty_number(best.tokens_per_s_per_user()))) +
         launch_commands(
             *options.emit, scenario, result,
             options.checkpoint.empty() ? scenario.workload.model.name : options.checkpoint);
}

}  // namespace

Deployments deploy(const std::vector<Source>& machines, const Source& workload,
                   const Overrides& overrides, const DeployOptions& options) {
  if (machines.empty()) throw InputError("", "a deployment needs a machine; name at least one");
  if (!options.checkpoint.empty() && !options.emit)
    throw InputError("checkpoint", "is only for the launch commands; give emit too");
  Deployments found;
  const Entries parsed = parse_overrides(overrides);
  for (const Source& machine : machines)
    found.inputs.push_back(serving_inputs(machine, workload, parsed, options));
  for (const Inputs& inputs : found.inputs) {
    const double before = real(std::ssize(found.machines));
    const auto report = [&](double done) {
      if (options.done != nullptr) *options.done = (before + done) / real(std::ssize(machines));
    };
    try {
      MachineDeployments& own =
          found.machines.emplace_back(deploy_on(inputs.scenario, inputs.settings, report));
      for (DeployedPoint& point : own.frontier) add_intervals(point, inputs.scenario);
      if (own.best) add_intervals(*own.best, inputs.scenario);
    } catch (const InputError& error) {
      // Among several machines, one that lacks the job's type is only one that cannot serve it.
      if (machines.size() == 1 || error.problems().front().key != "job.dtype")
        throw located(error, inputs.entries);
      found.machines.push_back(
          {.machine = inputs.scenario.machine.name, .reason = error.problems().front().message});
    }
  }
  const Scenario& first = found.inputs.front().scenario;
  found.name =
      first.workload.name + " on " +
      (machines.size() == 1 ? first.machine.name : counted(std::ssize(machines), "machine"));
  found.target = first.workload.job.serving.target;
  found.offered_rate = offered_rate(first.workload.job);
  number_points(found);
  found.winner = cheapest_of(found);
  found.warnings = warnings_of(found);
  if (!found.winner) return found;
  found.trust = trust_in(found.inputs[*found.winner].scenario.machine, found.best()->result()).text;
  if (!options.emit) return found;
  found.launch = launch_of(found, options);
  const Chip& chip = found.inputs[*found.winner].scenario.machine.chip;
  if (!named<ServingStack>(chip.inference_software))
    found.warnings.push_back(fmt::format(
        "the commands are for GPUs, and {} usually runs {}; check that {} runs on it at all",
        chip.name, chip.inference_software, name(*options.emit)));
  return found;
}

}  // namespace ridgesim::api
