#include "input/yaml_reader.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <map>

#include "base/text.hpp"

namespace ridgesim {
namespace {

class Flattener {
 public:
  explicit Flattener(std::string file) : file_(std::move(file)) {}

  Entries flatten(const YAML::Node& root) {
    if (!root.IsMap())
      throw InputError(at(root), "",
                       "is not a description; write keys and values, such as 'extends: h100-sxm'");
    map(root, "", 0);
    if (!problems_.empty()) throw InputError(problems_);
    return std::move(entries_);
  }

 private:
  [[nodiscard]] Location at(const YAML::Node& node) const { return {file_, node.Mark().line + 1}; }

  void value(const YAML::Node& node, const std::string& key, const Location& where, int depth) {
    constexpr int deepest = 16;
    constexpr int most_nodes = 50'000;
    if (depth > deepest)
      throw InputError(
          where, "",
          fmt::format("nests more than {} deep; flatten it, or look for an alias to itself",
                      deepest));
    if (++nodes_ > most_nodes)
      throw InputError(
          where, "", fmt::format("expands to more than {} values; use fewer aliases", most_nodes));
    if (node.IsScalar()) {
      entries_.push_back({key, node.Scalar(), where});
    } else if (node.IsMap()) {
      map(node, key.empty() ? key : key + ".", depth + 1);
    } else if (node.IsSequence()) {
      sequence(node, key, where, depth + 1);
    } else {
      problems_.push_back({where, key, "has no value; give one or remove the key"});
    }
  }

  // Merged keys come first, and the first of several maps last, so that the right ones override.
  void map(const YAML::Node& node, const std::string& prefix, int depth, bool named = false) {
    const std::string own = prefix.substr(0, prefix.size() - 1);
    for (const auto& pair : node) {
      if (pair.first.Scalar() != "<<") continue;
      std::vector<YAML::Node> merged{pair.second};
      if (pair.second.IsSequence()) merged = {pair.second.begin(), pair.second.end()};
      for (auto other = merged.rbegin(); other != merged.rend(); ++other)
        value(*other, own, at(pair.first), depth);
      if (named)
        std::erase_if(entries_, [&](const Entry& entry) { return entry.key == prefix + "name"; });
    }
    std::map<std::string, int> seen;
    for (const auto& pair : node) {
      const std::string name(trim(pair.first.Scalar()));
      const Location where = at(pair.first);
      if (const auto [first, added] = seen.emplace(name, where.line); !added) {
        problems_.push_back(
            {where, prefix + name,
             fmt::format("is already given on line {}; keep one of them", first->second)});
      } else if (name != "<<" && !(named && name == "name")) {
        value(pair.second, prefix + name, where, depth);
      }
    }
  }

  void sequence(const YAML::Node& node, const std::string& key, const Location& where, int depth) {
    const std::size_t list = entries_.size();
    entries_.push_back({key, "", where, node.size() == 0 || node[0].IsMap()});
    std::vector<std::string> items;
    for (const YAML::Node& item : node) {
      if (!entries_[list].arranges && item.IsScalar()) {
        items.push_back(item.Scalar());
        continue;
      }
      const std::string name = item.IsMap() && item["name"] ? item["name"].Scalar() : "";
      if (name.empty() || name.find_first_of(".,= ") != std::string::npos) {
        problems_.push_back(
            {at(item), key, "each part needs a 'name' without dots, commas or spaces"});
      } else if (std::find(items.begin(), items.end(), name) != items.end()) {
        problems_.push_back(
            {at(item), key, fmt::format("two parts are named '{}'; rename one", name)});
      } else {
        items.push_back(name);
        map(item, fmt::format("{}.{}.", key, name), depth, true);
      }
    }
    entries_[list].value = join(items, ",");
  }

  std::string file_;
  Entries entries_;
  std::vector<Problem> problems_;
  int nodes_ = 0;
};

}  // namespace

Entries read_yaml(const std::string& text, const std::string& file) {
  try {
    // yaml-cpp can loop for ever on a stray token between documents, so only the first is parsed.
    const YAML::Node root = YAML::Load(text);
    int line = 0;
    bool content = false;
    bool ended = false;
    for (std::size_t start = 0; start < text.size();
         start = std::min(text.find('\n', start), text.size()) + 1) {
      const std::string_view own =
          std::string_view(text).substr(start, text.find('\n', start) - start);
      ++line;
      if (own.starts_with("---") || own.starts_with("...")) {
        ended = content;
      } else if (!trim(own).empty() && !trim(own).starts_with('#') && !own.starts_with('%')) {
        if (ended)
          throw InputError({file, line}, "",
                           "a second document starts here; put it in a file of its own");
        content = true;
      }
    }
    return Flattener(file).flatten(root);
  } catch (const YAML::Exception& error) {
    throw InputError(
        {file, error.mark.line + 1}, "",
        "is not valid YAML (" + error.msg + "); check the indentation, brackets and quotes here");
  }
}

}  // namespace ridgesim
