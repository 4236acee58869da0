#include "input/profile_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "input/profile_patterns.hpp"
#include "input/trace_events.hpp"

namespace ridgesim {
namespace {

/// Gives each distinct key the next number.
template <class Map, class Key>
std::pair<std::uint32_t, bool> number_in(Map& map, const Key& key, std::size_t next) {
  const auto [place, added] = map.try_emplace(key, static_cast<std::uint32_t>(next));
  return {place->second, added};
}

class ProfileBuilder {
 public:
  // The categories are those of Kineto, which has renamed them over the years.
  void add(const TraceEvent& event) {
    if (event.phase != "X") return;
    const std::string category = lower(event.category);
    const double end = event.start + event.duration;
    const bool copy = category.ends_with("memcpy") || category.ends_with("memset");
    if (category == "kernel" || copy) {
      DeviceWork& device = devices_[event.device ? std::to_string(*event.device) : event.process];
      device.events.push_back(
          {event.start, end, name_of(event.name, true), copy, {}, event.stream});
      device.correlations.push_back(event.correlation);
      device.id = event.device;
      if (!copy) device.busy += event.duration;
    } else if (category.ends_with("runtime") || category == "cuda_driver") {
      if (event.correlation)
        launches_.push_back({*event.correlation, {event.start, end, thread_of(event)}});
    } else if (category == "cpu_op" || category == "operator" || category == "user_annotation") {
      if (event.name.starts_with("ProfilerStep#")) {
        profile_.steps.push_back({event.start, end});
        return;
      }
      const std::uint32_t name = name_of(event.name, false);
      profile_.host.push_back({event.start, end, thread_of(event), name,
                               profile_.names[name].rule ? inputs_of(event.inputs) : 0});
    }
  }

  Profile finish(const std::string& path, const TraceHeader& header) && {
    if (!header.has_events)
      throw InputError({path}, "traceEvents",
                       "is missing; give a trace that torch.profiler exported");
    const auto busiest = std::ranges::max_element(
        devices_, {}, [](const auto& device) { return device.second.busy; });
    if (busiest == devices_.end() || busiest->second.busy <= 0)
      throw InputError(
          {path}, "",
          "has no device events that are kernels; profile with ProfilerActivity.CUDA among the "
          "activities, which is also its name on AMD's GPUs");
    if (devices_.size() > 1)
      profile_.notes.push_back(
          fmt::format("the profiler trace has {} devices, and this is of the busiest, number {}",
                      devices_.size(), busiest->first));
    DeviceWork& device = busiest->second;
    join_launches(device);
    profile_.events = std::move(device.events);
    profile_.file = path;
    profile_.rank = header.rank;
    profile_.ranks = header.ranks;
    const auto described = header.devices.find(device.id.value_or(0));
    if (!header.devices.empty())
      profile_.device =
          (described != header.devices.end() ? described : header.devices.begin())->second;
    profile_.nest();
    return std::move(profile_);
  }

 private:
  struct DeviceWork {
    std::vector<DeviceEvent> events;
    std::vector<std::optional<Count>> correlations;
    std::optional<Count> id;
    double busy = 0;
  };
  using NumberedLaunch = std::pair<Count, DeviceEvent::Launch>;

  void join_launches(DeviceWork& device) {
    std::ranges::stable_sort(launches_, {}, &NumberedLaunch::first);
    for (std::size_t index = 0; index < device.events.size(); ++index) {
      const std::optional<Count> wanted = device.correlations[index];
      if (!wanted) continue;
      const auto found = std::ranges::lower_bound(launches_, *wanted, {}, &NumberedLaunch::first);
      if (found != launches_.end() && found->first == *wanted)
        device.events[index].launch = found->second;
    }
  }

  std::uint32_t name_of(const std::string& text, bool kernel) {
    const auto [number, added] =
        number_in(kernel ? kernels_ : operators_, text, profile_.names.size());
    if (added) profile_.names.push_back(kernel ? kernel_named(text) : operator_named(text));
    return number;
  }
  std::uint32_t inputs_of(const OperatorInputs& inputs) {
    const auto [number, added] = number_in(inputs_, inputs, profile_.inputs.size());
    if (added) profile_.inputs.push_back(inputs);
    return number;
  }
  std::uint32_t thread_of(const TraceEvent& event) {
    return number_in(threads_, event.thread, threads_.size()).first;
  }

  Profile profile_;
  std::map<std::string, DeviceWork> devices_;
  std::vector<NumberedLaunch> launches_;
  std::unordered_map<std::string, std::uint32_t> kernels_, operators_, threads_;
  std::map<OperatorInputs, std::uint32_t> inputs_;
};

}  // namespace

Profile read_profile(const std::string& path) {
  ProfileBuilder builder;
  const TraceHeader header =
      read_trace_events(path, [&](const TraceEvent& event) { builder.add(event); });
  return std::move(builder).finish(path, header);
}

}  // namespace ridgesim
