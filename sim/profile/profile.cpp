#include "profile/profile.hpp"

#include <algorithm>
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
