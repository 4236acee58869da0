#include "input/pool_hardware.hpp"

#include <fmt/format.h>

#include "input/description.hpp"

namespace ridgesim {

std::string_view pool_hardware_key(std::string_view key) {
  for (const std::string_view group : pool_groups) {
    if (!key.starts_with(group)) continue;
    const std::string_view own = key.substr(group.size());
    const std::string_view root = own.substr(0, own.find('.'));
    if (root == "chip" || root == "network") return own;
  }
  return {};
}

Entries take_pool_entries(Entries& entries, std::string_view group) {
  Entries own;
  std::erase_if(entries, [&](const Entry& entry) {
    if (!entry.key.starts_with(group) || pool_hardware_key(entry.key).empty()) return false;
    own.emplace_back(entry).key.erase(0, group.size());
    return true;
  });
  return own;
}

std::optional<PoolHardware> take_pool_hardware(Entries& entries, std::string_view group) {
  const Entries own = take_pool_entries(entries, group);
  if (own.empty()) return std::nullopt;
  if (find_entry(own, "chip.cores.count") == nullptr)
    throw InputError(own.front().where, std::string(group) + own.front().key,
                     fmt::format("changes a chip that is not named; give {}chip too", group));
  try {
    Machine machine = make_machine(own);
    return PoolHardware{std::move(machine.chip), std::move(machine.network)};
  } catch (const InputError& error) {
    throw under_group(error, group);
  }
}

InputError under_group(const InputError& error, std::string_view group) {
  std::vector<Problem> problems = error.problems();
  for (Problem& problem : problems) problem.key.insert(0, group);
  return InputError(problems);
}

}  // namespace ridgesim
