#include "profile/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/error.hpp"
#include "base/format.hpp"

namespace ridgesim {
namespace {

constexpr EnumMap<DeviceState, std::string_view> remedies{
    {"Check the type that the products run in, that their widths are multiples of 64, that nothing "
     "more is recomputed than was meant, and the clock under load.",
     "Use a fused attention kernel written for this chip, and check that it is causal and that "
     "sequences are not padded.",
     "Fuse the norms, activations, casts and optimizer, as torch.compile or the stack's own fused "
     "kernels do, and look for needless copies and fp32 tensors.",
     "A collective's time includes waiting for the slowest rank, so profile another rank to find a "
     "straggler. Then turn on the stack's overlap, and check the links with nccl-tests and "
     "ridgesim validate.",
     "Pin the host's memory, copy with non_blocking=True on a stream of its own, and offload less.",
     "Remove calls that wait for the device, such as .item(), load data ahead, and launch fewer "
     "and "
     "larger kernels, with a larger micro-batch or CUDA graphs. The profiler slows the host too.",
     "The kernels were queued and did not start. Fuse small kernels, and look for streams that "
     "wait "
     "for one another."}};

Seconds winnable_in(const Diagnosis& found, DeviceState state) {
  Seconds time;
  for (const OperatorTime& own : found.operators) {
    if (static_cast<DeviceState>(own.kernel_class) == state) time += own.winnable();
  }
  return time;
}

/// With no simulation, kernels are set against their predictions, and other time against none.
Seconds excess_of(const Diagnosis& found, DeviceState state) {
  if (found.simulated) return found.measured.time[state] - found.simulated->time[state];
  if (state >= DeviceState::exposed) return found.measured.time[state];
  return std::min(winnable_in(found, state), found.measured.time[state]);
}

std::vector<Finding> findings_of(const Diagnosis& found) {
  constexpr double worth_naming = 0.02;
  std::vector<Finding> findings;
  for (const DeviceState state : all<DeviceState>()) {
    const Seconds excess = excess_of(found, state);
    if (std::abs(excess / found.measured.time.sum()) < worth_naming) continue;
    findings.push_back(
        {state, excess,
         std::string(excess.positive()
                         ? remedies[state]
                         : "The run beats its simulation here. Check that the workload, the plan "
                           "and the software are those that ran.")});
  }
  std::ranges::stable_sort(findings, std::greater{},
                           [](const Finding& own) { return std::abs(own.excess.value); });
  return findings;
}

std::vector<NamedTime> unmatched_kernels(const Profile& profile) {
  std::vector<double> times(profile.names.size());
  for (const DeviceEvent& event : profile.events) {
    if (!event.copy && !profile.names[event.name].kernel_class)
      times[event.name] += event.end - event.start;
  }
  return longest(profile, times, std::ssize(profile.steps));
}

void note_limits(Diagnosis& found, const Profile& profile) {
  const auto note = [&](std::string text) { found.notes.push_back(std::move(text)); };
  if (found.measured.steps == 0)
    note(
        "the profiler trace marks no steps, so all of it counts as one; give the profiler a "
        "schedule and "
        "call its step() after each");
  if (std::ranges::none_of(profile.events, [](const auto& own) { return own.launch.has_value(); }))
    note(
        "the profiler trace has no launches, so waiting for the host counts as gaps; record the "
        "CPU too");
  if (!found.chip.empty() && found.operators.empty())
    note(
        "no kernel belongs to a known operator with shapes, so none is predicted; profile with "
        "record_shapes=True, and without graphs");
  if (!found.run) return;
  if (!found.run->fits()) note("the simulated workload does not fit in memory; check its plan");
  if (found.ranks && found.ranks != found.run->chips)
    note(fmt::format("the profiler trace is of {} and the simulation of {}; set chips={}",
                     counted(*found.ranks, "rank"), counted(found.run->chips, "chip"),
                     *found.ranks));
  if (found.run->job.kind != JobKind::train)
    note(
        "a step of the profiler trace is set against the whole of the simulated batch or requests");
  if (found.run->plan.pp > 1)
    note(
        "the profiler trace is of one stage of the pipeline, and the simulation of the mean stage");
}

}  // namespace

std::string Diagnosis::summary() const {
  const Seconds time = measured.time.sum();
  std::string text = fmt::format(
      "{} takes {} on {}", measured.steps > 0 ? "A step" : "The profiler trace", pretty(time),
      device.empty() ? (chip.empty() ? "an unnamed device" : chip) : device);
  if (mfu) text += fmt::format(", which is {} MFU", percent(*mfu));
  if (run)
    text += fmt::format(". {} on {} is simulated at {}, which is {} MFU", run->workload,
                        run->machine, pretty(run->time), percent(run->mfu()));
  if (findings.empty()) return text + ". No part of it is off by 2% of that time or more.";
  const Finding& first = findings.front();
  const Seconds size{std::abs(first.excess.value)};
  if (!run)
    return fmt::format("{}. The most to be won is in {}: {}, or {} of the time.", text,
                       title_of(first.state), pretty(size), percent(size / time));
  return fmt::format("{}. The largest difference is {} {} of {}.", text, pretty(size),
                     first.excess.positive() ? "more" : "less", title_of(first.state));
}

Diagnosis diagnose(Profile profile, const Machine* machine, std::optional<Result> run) {
  Diagnosis found{.file = profile.file,
                  .device = profile.device.name,
                  .chip = machine != nullptr ? machine->chip.name : "",
                  .rank = profile.rank,
                  .ranks = profile.ranks,
                  .run = std::move(run),
                  .notes = profile.notes};
  for (const DeviceEvent& event : profile.events) {
    if (!event.copy)
      found.kernel_time[profile.class_of(event)] += from_microseconds(event.end - event.start);
  }
  profile.keep_whole_steps();
  profile.serialise_streams();
  found.measured = occupation_of(profile);
  if (!found.measured.time.sum().positive())
    throw InputError({profile.file}, "", "its steps take no time; check that it is a whole trace");
  found.unmatched = unmatched_kernels(profile);
  if (machine != nullptr) found.operators = operator_times(profile, *machine, found.measured.steps);
  if (found.run) {
    found.simulated = occupation_of(*found.run);
    const double mfu = found.run->mfu() * (found.run->time / found.measured.time.sum());
    if (mfu > 1)
      found.notes.emplace_back(
          "the workload cannot be done in the measured time, so the profiler trace "
          "is of another; check its batch and its chips");
    if (mfu <= 1 && found.measured.steps > 0 && !profile.on_other_chip) found.mfu = mfu;
  }
  found.findings = findings_of(found);
  note_limits(found, profile);
  return found;
}

}  // namespace ridgesim
