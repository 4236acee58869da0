#pragma once

#include <boost/regex.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workload/stored.hpp"

namespace ridgesim::hugging_face {

/// The formats that a checkpoint gives to modules by name. The first rule that matches wins.
class ModuleRules {
 public:
  /// A pattern is a regular expression after `re:`, a name with `*` in it, or some of the parts
  /// of a dotted name. Throws InputError for a malformed expression.
  void add(std::string pattern, const StoredFormat& format);

  /// The format of a module that has any of these names.
  std::optional<StoredFormat> find(const std::vector<std::string>& names);

  /// Whether any pattern has this text in it, and none of `unless`.
  [[nodiscard]] bool mentions(std::string_view text,
                              const std::vector<std::string>& unless = {}) const;
  /// Whether the names that have one expert's number in them cover all of so many experts.
  [[nodiscard]] bool treats_experts_alike(Count experts) const {
    return later_experts_ == first_experts_ * (experts - 1);
  }
  /// The patterns that `find` has never matched.
  [[nodiscard]] std::vector<std::string_view> unmatched() const;

 private:
  struct Rule {
    std::string pattern;
    StoredFormat format;
    std::optional<boost::regex> expression;
    bool matched = false;
  };
  [[nodiscard]] static bool matches(const Rule& rule, const std::string& name);

  std::vector<Rule> rules_;
  std::map<std::string, std::size_t, std::less<>> plain_;
  std::vector<std::size_t> others_;
  Count first_experts_ = 0;
  Count later_experts_ = 0;
};

}  // namespace ridgesim::hugging_face
