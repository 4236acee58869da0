#include "input/hugging_face/module_rules.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace ridgesim::hugging_face {
namespace {

/// The first digit of the expert that a name has in it, or nothing.
char expert_digit(std::string_view name) {
  constexpr std::string_view experts = "experts.";
  const std::size_t found = name.find(experts);
  if (found == std::string_view::npos || found + experts.size() == name.size()) return 0;
  const char digit = name[found + experts.size()];
  return digit >= '0' && digit <= '9' ? digit : char{};
}

InputError bad_expression(const std::string& pattern) {
  return {"", fmt::format("has the pattern '{}', which is malformed or too complex; mend it",
                          pattern.substr(0, 200))};
}

}  // namespace

void ModuleRules::add(std::string pattern, const StoredFormat& format) {
  const bool marked = pattern.starts_with("re:");
  if (marked || pattern.starts_with(".*") ||
      pattern.find_first_of("^$\\(|+") != std::string::npos) {
    try {
      const boost::regex expression(pattern.substr(marked ? 3 : 0));
      others_.push_back(rules_.size());
      std::erase(pattern, '\\');
      rules_.push_back({std::move(pattern), format, expression});
    } catch (const std::runtime_error&) {
      throw bad_expression(pattern);
    }
    return;
  }
  // Lists name every expert, and the first stands for them all.
  if (const char digit = expert_digit(pattern); digit != 0) {
    ++(digit == '0' ? first_experts_ : later_experts_);
    if (digit != '0') return;
  }
  boost::replace_first(pattern, "switch_mlp", "experts.0");  // MLX's name for all of them.
  for (const std::string_view end : {".weight", "."}) {
    if (pattern.ends_with(end)) pattern.resize(pattern.size() - end.size());
  }
  if (pattern.find_first_of("*?[") != std::string::npos) {
    others_.push_back(rules_.size());
  } else if (!plain_.try_emplace(pattern, rules_.size()).second) {
    return;
  }
  rules_.push_back({std::move(pattern), format, std::nullopt});
}

bool ModuleRules::matches(const Rule& rule, const std::string& name) {
  if (rule.expression) {
    try {
      return boost::regex_search(name, *rule.expression, boost::match_continuous);
    } catch (const std::runtime_error&) {
      throw bad_expression(rule.pattern);
    }
  }
  const std::string_view start =
      std::string_view(rule.pattern).substr(0, rule.pattern.find_first_of("*?["));
  for (std::size_t from = name.find(start); from != std::string::npos;) {
    // It may name a module that holds this one, and may leave out the first parts of the name.
    const char* rest = name.c_str() + from;
    if ((from == 0 || name[from - 1] == '.') &&
        (fnmatch(rule.pattern.c_str(), rest, 0) == 0 ||
         fnmatch((rule.pattern + ".*").c_str(), rest, 0) == 0))
      return true;
    from = start.empty() ? std::string::npos : name.find(start, from + 1);
  }
  return false;
}

std::optional<StoredFormat> ModuleRules::find(const std::vector<std::string>& names) {
  std::size_t first = rules_.size();
  const auto match = [&](std::size_t rule) {
    rules_[rule].matched = true;
    first = std::min(first, rule);
  };
  for (const std::string& name : names) {
    std::vector<std::size_t> starts{0};
    for (std::size_t end = 0; end <= name.size() && !plain_.empty(); ++end) {
      if (end < name.size() && name[end] != '.') continue;
      for (const std::size_t start : starts) {
        const auto found = plain_.find(std::string_view(name).substr(start, end - start));
        if (found != plain_.end()) match(found->second);
      }
      starts.push_back(end + 1);
    }
    for (const std::size_t rule : others_) {
      if ((rule < first || !rules_[rule].matched) && matches(rules_[rule], name)) match(rule);
    }
  }
  return first < rules_.size() ? std::optional(rules_[first].format) : std::nullopt;
}

bool ModuleRules::mentions(std::string_view text, const std::vector<std::string>& unless) const {
  return std::ranges::any_of(rules_, [&](const Rule& rule) {
    const auto has = [&](std::string_view part) {
      return rule.pattern.find(part) != std::string::npos;
    };
    return has(text) && std::ranges::none_of(unless, has);
  });
}

std::vector<std::string_view> ModuleRules::unmatched() const {
  std::vector<std::string_view> patterns;
  for (const Rule& rule : rules_) {
    if (!rule.matched) patterns.emplace_back(rule.pattern);
  }
  return patterns;
}

}  // namespace ridgesim::hugging_face
