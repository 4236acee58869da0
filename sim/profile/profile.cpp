#include "profile/profile.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace ridgesim {

void Profile::nest() {
  std::ranges::stable_sort(events, {}, &DeviceEvent::start);
  std::ranges::sort(steps, {}, &Step::start);
  std::ranges::stable_sort(host, {}, [](const HostEvent& event) {
    return std::tuple(event.thread, event.start, -event.end);
  });
  // No framework nests this deep, and a longer chain would make each search along it slow.
  constexpr std::size_t deepest = 256;
  std::vector<std::size_t> open;
  for (std::size_t index = 0; index < host.size(); ++index) {
    HostEvent& event = host[index];
    while (!open.empty() &&
           (host[open.back()].thread != event.thread || host[open.back()].end < event.end))
      open.pop_back();
    if (!open.empty()) event.parent = static_cast<std::int32_t>(open.back());
    if (open.size() < deepest) open.push_back(index);
  }
}

void Profile::keep_whole_steps() {
  const auto queued_at = [](const DeviceEvent& own) {
    return own.launch ? own.launch->start : own.start;
  };
  std::vector<double> queued;
  for (const DeviceEvent& event : events) {
    if (!event.copy) queued.push_back(queued_at(event));
  }
  std::ranges::sort(queued);
  const auto kernels_in = [&](const Step& step) {
    return std::ranges::upper_bound(queued, step.end) -
           std::ranges::lower_bound(queued, step.start);
  };
  std::erase_if(steps, [&](const Step& step) { return kernels_in(step) == 0; });
  constexpr int begun = 10;
  if (steps.size() > 1 && begun * kernels_in(steps.back()) < kernels_in(steps[steps.size() - 2]))
    steps.pop_back();
  if (steps.empty()) return;
  // A device that lags its host begins the profile with work whose launches were not recorded.
  const auto first = std::ranges::find_if(events, [&](const DeviceEvent& own) {
    return own.launch && own.launch->start >= steps.front().start;
  });
  const double earliest = first != events.end() ? first->start : steps.front().start;
  const auto outside = [&](const DeviceEvent& own) {
    return own.launch
               ? own.launch->start < steps.front().start || own.launch->start > steps.back().end
               : own.start < earliest;
  };
  if (!std::ranges::all_of(events, outside)) std::erase_if(events, outside);
}

void Profile::serialise_streams() {
  std::map<Count, double> busy_until;
  for (DeviceEvent& event : events) {
    if (!event.stream) continue;
    double& until = busy_until.try_emplace(*event.stream, event.start).first->second;
    event.start = std::clamp(until, event.start, event.end);
    until = std::max(until, event.end);
  }
  std::ranges::stable_sort(events, {}, &DeviceEvent::start);
}

const HostEvent* Profile::running(std::uint32_t thread, double time) const {
  const auto after = std::ranges::upper_bound(
      host, std::pair(thread, time), {},
      [](const HostEvent& event) { return std::pair(event.thread, event.start); });
  if (after == host.begin() || (after - 1)->thread != thread) return nullptr;
  const HostEvent* event = &*(after - 1);
  while (event != nullptr && event->end < time) event = parent_of(*event);
  return event;
}

}  // namespace ridgesim
