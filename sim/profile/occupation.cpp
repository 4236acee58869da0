#include "profile/occupation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>

namespace ridgesim {
namespace {

DeviceState state_of(KernelClass kind) { return static_cast<DeviceState>(kind); }

/// Charges each stretch of time to the events that run in it.
class Sweep {
 public:
  Sweep(const Profile& profile, double start) : profile_(profile), now_(start) {}

  void add(const DeviceEvent& event) {
    finish_until(event.start);
    if (ends_.empty()) wait_for(event);
    const DeviceState state = event.copy ? DeviceState::copies : state_of(profile_.class_of(event));
    ++running_[state];
    ends_.emplace(event.end, state);
  }

  /// The host may still be in its last step when the device has finished.
  MeasuredOccupation close(double host_end, Count steps) {
    finish_until(HUGE_VAL);
    time_[DeviceState::host] += std::max(0.0, host_end - now_);
    MeasuredOccupation found;
    const double count = real(std::max<Count>(steps, 1));
    for (const DeviceState state : all<DeviceState>())
      found.time[state] = from_microseconds(time_[state] / count);
    found.hidden = from_microseconds(hidden_ / count);
    found.steps = steps;
    found.host_waits = longest(profile_, waits_, steps);
    return found;
  }

 private:
  void finish_until(double time) {
    for (; !ends_.empty() && ends_.top().first <= time; ends_.pop()) {
      charge_until(ends_.top().first);
      --running_[ends_.top().second];
    }
    if (!ends_.empty()) charge_until(time);
  }

  // Kernels that compute at once share the time equally. The rest counts only where none does.
  void charge_until(double time) {
    using enum DeviceState;
    const double span = time - now_;
    now_ = time;
    const double computing = running_[product] + running_[attention] + running_[vector];
    if (computing == 0) {
      time_[running_[exposed] > 0 ? exposed : copies] += span;
      return;
    }
    for (const DeviceState own : {product, attention, vector})
      time_[own] += span * running_[own] / computing;
    if (running_[exposed] > 0) hidden_ += span;
  }

  // The device waits for the host until the next event has been queued.
  void wait_for(const DeviceEvent& next) {
    const double queued = next.launch ? std::clamp(next.launch->end, now_, next.start) : now_;
    const double wait = queued - now_;
    time_[DeviceState::host] += wait;
    time_[DeviceState::gaps] += next.start - queued;
    if (next.launch && wait > 0) {
      const HostEvent* cause = profile_.running(next.launch->thread, now_ + wait / 2);
      while (cause != nullptr && cause->end - cause->start < wait / 2)
        cause = profile_.parent_of(*cause);
      if (cause != nullptr) waits_[cause->name] += wait;
    }
    now_ = next.start;
  }

  using End = std::pair<double, DeviceState>;
  const Profile& profile_;
  double now_;
  std::priority_queue<End, std::vector<End>, std::greater<>> ends_;
  EnumMap<DeviceState, double> running_;
  EnumMap<DeviceState, double> time_;
  double hidden_ = 0;
  std::vector<double> waits_ = std::vector<double>(profile_.names.size());
};

}  // namespace

std::string_view title_of(DeviceState state) {
  constexpr EnumMap<DeviceState, std::string_view> titles{
      {"products", "attention", "vector work", "exposed communication", "exposed copies",
       "waiting for the host", "gaps between kernels"}};
  return titles[state];
}

std::vector<NamedTime> longest(const Profile& profile, const std::vector<double>& microseconds,
                               Count steps) {
  std::vector<NamedTime> times;
  for (std::size_t name = 0; name < microseconds.size(); ++name) {
    if (microseconds[name] > 0)
      times.push_back({profile.names[name].text,
                       from_microseconds(microseconds[name] / real(std::max<Count>(steps, 1)))});
  }
  std::ranges::stable_sort(times, std::greater{}, &NamedTime::time);
  constexpr std::size_t most = 8;
  times.resize(std::min(times.size(), most));
  return times;
}

MeasuredOccupation occupation_of(const Profile& profile) {
  const std::vector<Profile::Step>& steps = profile.steps;
  // If the first event ran as soon as it was queued, the device was idle from the step's start.
  // Otherwise it was busy with earlier work, which the profile does not have.
  constexpr double prompt_microseconds = 200;
  const DeviceEvent& first = profile.events.front();
  const bool was_idle =
      !steps.empty() && first.launch && first.start - first.launch->end < prompt_microseconds;
  Sweep sweep(profile, was_idle ? std::min(steps.front().start, first.start) : first.start);
  for (const DeviceEvent& event : profile.events) sweep.add(event);
  MeasuredOccupation found =
      sweep.close(steps.empty() ? -HUGE_VAL : steps.back().end, std::ssize(steps));
  for (const Profile::Step& step : steps)
    found.step_times.push_back(from_microseconds(step.end - step.start));
  return found;
}

Occupation occupation_of(const Result& result) {
  Occupation found;
  Seconds collectives;
  for (const OpCost& op : result.ops)
    (op.collective ? collectives : found.time[state_of(op.kernel_class)]) += op.total();
  Seconds exposed;
  Seconds for_others;
  for (const Rung& rung : result.gap) {
    const std::optional<Cause> cause = named<Cause>(rung.cause);
    if (cause >= Cause::tensor_parallel && cause <= Cause::data_parallel) exposed += rung.time;
    if (cause == Cause::bubble || cause == Cause::imbalance) for_others += rung.time;
    if (cause == Cause::tiers) found.time[DeviceState::copies] += rung.time;
  }
  // A real rank waits for the others inside a communication kernel.
  const Seconds rest = std::max(Seconds{}, result.time - found.time.sum());
  found.time[DeviceState::exposed] = std::min(rest, exposed + for_others);
  found.time[DeviceState::host] = rest - found.time[DeviceState::exposed];
  found.hidden = std::max(Seconds{}, collectives - exposed);
  return found;
}

}  // namespace ridgesim
