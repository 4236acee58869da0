#include "input/network_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/units.hpp"
#include "input/expand.hpp"

namespace ridgesim {
namespace {

struct Spelling {
  std::string_view word;
  std::string_view topology;
  std::string_view family;  ///< The start of the link kinds that agree with it.
  std::string_view kind;    ///< Used if the machine's own does not.
  std::string_view count;
  std::string_view size;  ///< Of a node that the ranks only partly fill.
};

constexpr auto node_kinds = std::to_array<Spelling>({
    {"nvswitch", "switch", "nvlink", "nvlink4", "18", "8"},
    {"nvl72", "switch", "nvlink", "nvlink5", "18", "72"},
    {"nvlink-mesh", "full-mesh", "nvlink", "nvlink4", "18", "4"},
    {"xgmi", "full-mesh", "xgmi", "xgmi", "7", "8"},
    {"pcie", "switch", "pcie", "pcie5", "1", "8"},
});
constexpr auto network_kinds = std::to_array<Spelling>({
    {"ib", "fat-tree", "infiniband", "infiniband-ndr", "1", ""},
    {"roce", "fat-tree", "roce", "roce", "1", ""},
    {"efa", "fat-tree", "efa", "efa", "1", ""},
    {"slingshot", "fat-tree", "slingshot", "slingshot", "1", ""},
});

class Reshaper {
 public:
  Reshaper(Entries& machine, const NetworkColumns& columns)
      : machine_(machine), columns_(columns) {}

  void reshape() {
    const Entry* list = find_entry(machine_, "network");
    std::vector<std::string> tiers =
        list != nullptr ? split(list->value, ",") : std::vector<std::string>{};
    const std::vector<std::string> words = split(lower(columns_.fabric), "+");
    if (tiers.empty() && words.empty()) return;
    if (tiers.empty()) tiers = {"node"};
    const std::string node = tiers.front();
    const bool has_outer = tiers.size() > 1;
    const std::string outer = has_outer ? tiers.back() : "network";
    changes_.push_back(
        {"network", columns_.spans_nodes ? node + "," + outer : node, columns_.where, true});

    if (!words.empty()) {
      const Spelling& kind = adopt(node, words.front(), node_kinds);
      const bool fuller =
          !columns_.node_size.empty() && parse_number(columns_.node_size) > parse_number(kind.size);
      set(node, "size",
          columns_.spans_nodes || fuller ? columns_.node_size : std::string(kind.size));
    } else if (columns_.spans_nodes || larger_than_own(node)) {
      set(node, "size", columns_.node_size);
    }
    if (columns_.spans_nodes) {
      if (words.size() > 1 || !has_outer)
        adopt(outer, words.size() > 1 ? words[1] : "ib", network_kinds);
      set(outer, "size", "0");
      if (!columns_.nics_per_node.empty()) set(outer, "nics_per_node", columns_.nics_per_node);
      if (!columns_.nic_gbps.empty() && parse_number(columns_.nic_gbps) > 0) {
        set(outer, "link.bandwidth", columns_.nic_gbps + " Gb/s");
        set(outer, "link.count", "1");
      }
    }
    append_expanded(machine_, changes_, Side::machine);
  }

 private:
  void set(const std::string& tier, const char* key, const std::string& value) {
    if (!value.empty())
      changes_.push_back({fmt::format("network.{}.{}", tier, key), value, columns_.where});
  }

  [[nodiscard]] bool larger_than_own(const std::string& node) const {
    const Entry* size = find_entry(machine_, "network." + node + ".size");
    return size != nullptr && !columns_.node_size.empty() &&
           parse_number(columns_.node_size) > parse_number(size->value);
  }

  template <class Kinds>
  const Spelling& adopt(const std::string& tier, const std::string& word, const Kinds& kinds) {
    const auto* found = std::find_if(kinds.begin(), kinds.end(),
                                     [&](const Spelling& kind) { return kind.word == word; });
    if (found == kinds.end()) {
      std::vector<std::string> known;
      for (const Spelling& kind : kinds) known.emplace_back(kind.word);
      throw InputError(columns_.where, "fabric",
                       fmt::format("unknown kind '{}'; {}", word, suggestion(word, known)));
    }
    set(tier, "topology", std::string(found->topology));
    const Entry* own = find_entry(machine_, "network." + tier + ".link.kind");
    if (own == nullptr || !own->value.starts_with(found->family)) {
      set(tier, "link.kind", std::string(found->kind));
      set(tier, "link.count", std::string(found->count));
    }
    return *found;
  }

  Entries& machine_;
  const NetworkColumns& columns_;
  Entries changes_;
};

}  // namespace

void reshape_network(Entries& machine, const NetworkColumns& columns) {
  Reshaper(machine, columns).reshape();
}

}  // namespace ridgesim
