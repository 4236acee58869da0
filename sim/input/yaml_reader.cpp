#include "input/yaml_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_set>

#include "base/enum.hpp"
#include "base/text.hpp"
#include "input/yaml_tree.hpp"

namespace ridgesim {
namespace {

/// Text for people, which may well be empty.
bool is_prose(std::string_view key) {
  constexpr auto ends = words("description", "note", "source", "evidence", "deviation");
  return std::ranges::count(ends, key.substr(key.rfind('.') + 1)) > 0;
}

class Flattener {
 public:
  Flattener(const std::vector<YamlNode>& nodes, std::string file)
      : nodes_(nodes), file_(std::move(file)) {}

  Entries flatten() {
    if (nodes_.front().kind != Kind::map)
      throw InputError(at(nodes_.front()), "",
                       "is not a description; write keys and values, such as 'extends: h100-sxm'");
    entries_.reserve(nodes_.size() / 3);
    map(nodes_.front(), "", 0);
    if (!problems_.empty()) throw InputError(problems_);
    return std::move(entries_);
  }

 private:
  using Kind = YamlNode::Kind;

  [[nodiscard]] Location at(const YamlNode& node) const { return {file_, node.line}; }
  [[nodiscard]] const YamlNode& child(const YamlNode& node, std::size_t index) const {
    return nodes_[node.children[index]];
  }

  void value(const YamlNode& node, std::string key, Location where, int depth) {
    constexpr int deepest = 16;
    constexpr std::size_t most_repeated = 50'000;
    if (depth > deepest)
      throw InputError(
          where, "",
          fmt::format("nests more than {} deep; flatten it, or look for an alias to itself",
                      deepest));
    if (++values_ > nodes_.size() + most_repeated)
      throw InputError(
          where, "",
          fmt::format("expands to more than {} values; use fewer aliases", most_repeated));
    if (node.kind == Kind::scalar) {
      entries_.push_back({std::move(key), node.scalar, std::move(where)});
    } else if (node.kind == Kind::map) {
      map(node, key.empty() ? key : key + ".", depth + 1);
    } else if (node.kind == Kind::sequence) {
      sequence(node, key, where, depth + 1);
    } else if (is_prose(key)) {
      entries_.push_back({std::move(key), "", std::move(where)});
    } else {
      problems_.push_back({where, key, "has no value; give one or remove the key"});
    }
  }

  // Merged keys come first, and the first of several maps last, so that the right ones override.
  void merge(const YamlNode& node, const std::string& prefix, int depth, bool named) {
    for (std::size_t index = 0; index < node.children.size(); index += 2) {
      if (child(node, index).scalar != "<<") continue;
      const YamlNode& others = child(node, index + 1);
      const std::size_t first = entries_.size();
      const std::vector one{node.children[index + 1]};
      for (const std::uint32_t other :
           std::views::reverse(others.kind == Kind::sequence ? others.children : one))
        value(nodes_[other], prefix.substr(0, prefix.size() - 1), at(child(node, index)), depth);
      if (!named) continue;
      entries_.erase(
          std::remove_if(entries_.begin() + static_cast<std::ptrdiff_t>(first), entries_.end(),
                         [&](const Entry& entry) { return entry.key == prefix + "name"; }),
          entries_.end());
    }
  }

  void map(const YamlNode& node, const std::string& prefix, int depth, bool named = false) {
    merge(node, prefix, depth, named);
    std::map<std::string_view, int> seen;
    for (std::size_t index = 0; index < node.children.size(); index += 2) {
      const YamlNode& key = child(node, index);
      const std::string_view name = trim(key.scalar);
      if (const auto [first, added] = seen.emplace(name, key.line); !added) {
        problems_.push_back(
            {at(key), prefix + std::string(name),
             fmt::format("is already given on line {}; keep one of them", first->second)});
      } else if (name != "<<" && !(named && name == "name")) {
        value(child(node, index + 1), prefix + std::string(name), at(key), depth);
      }
    }
  }

  [[nodiscard]] std::string_view name_of(const YamlNode& part) const {
    for (std::size_t index = 0; part.kind == Kind::map && index < part.children.size();
         index += 2) {
      if (child(part, index).scalar == "name") return child(part, index + 1).scalar;
    }
    return {};
  }

  void sequence(const YamlNode& node, const std::string& key, const Location& where, int depth) {
    const std::size_t list = entries_.size();
    entries_.push_back({key, "", where, node.children.empty() || child(node, 0).kind == Kind::map});
    std::vector<std::string_view> items;
    std::unordered_set<std::string_view> names;
    for (const std::uint32_t place : node.children) {
      const YamlNode& item = nodes_[place];
      if (!entries_[list].arranges && item.kind == Kind::scalar) {
        items.push_back(item.scalar);
        continue;
      }
      const std::string_view name = name_of(item);
      if (name.empty() || name.find_first_of(".,= ") != std::string::npos) {
        problems_.push_back(
            {at(item), key, "each part needs a 'name' without dots, commas or spaces"});
      } else if (!names.insert(name).second) {
        problems_.push_back(
            {at(item), key, fmt::format("two parts are named '{}'; rename one", name)});
      } else {
        items.push_back(name);
        map(item, fmt::format("{}.{}.", key, name), depth, true);
      }
    }
    entries_[list].value = join(items, ",");
    if (!entries_[list].arranges) entries_[list].items.assign(items.begin(), items.end());
  }

  const std::vector<YamlNode>& nodes_;
  std::string file_;
  Entries entries_;
  std::vector<Problem> problems_;
  std::size_t values_ = 0;
};

}  // namespace

Entries read_yaml(const std::string& text, const std::string& file) {
  try {
    const std::vector<YamlNode> nodes = parse_yaml(text, file);
    return Flattener(nodes, file).flatten();
  } catch (const InputError&) {
    if (std::ranges::none_of(text, [](unsigned char c) { return c < '\t'; })) throw;
    throw InputError({file}, "", "is not text; if it is a model, end its name in .onnx or .pt2");
  }
}

}  // namespace ridgesim
