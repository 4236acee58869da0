#include "input/launch_keys.hpp"

#include "base/error.hpp"

namespace ridgesim {

Entries take_launch_entries(Entries& workload) {
  constexpr std::string_view section = "launch.";
  const auto in_section = [&](const Entry& entry) { return entry.key.starts_with(section); };
  Entries taken;
  for (const Entry& entry : workload) {
    if (!in_section(entry)) continue;
    const std::string key = entry.key.substr(section.size());
    if (key != "chips" && key != "software" && !key.starts_with("software."))
      throw InputError(entry.where, entry.key,
                       "a launch has only chips, software and the software's keys; move this to "
                       "the machine");
    std::erase_if(taken, [&](const Entry& earlier) { return earlier.key == key; });
    taken.emplace_back(entry).key = key;
  }
  std::erase_if(workload, in_section);
  return taken;
}

}  // namespace ridgesim
