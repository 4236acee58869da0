#include "input/yaml_writer.hpp"

#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "base/text.hpp"

namespace ridgesim {
namespace {

/// Turns dotted keys into nested maps. A table keeps each group's keys together, so one pass with
/// the open groups as a stack is enough.
class NestingWriter {
 public:
  explicit NestingWriter(bool annotated) : annotated_(annotated) { out_ << YAML::BeginMap; }

  void add(const Field& field) {
    const std::vector<std::string> path = split(field.key, ".");
    const auto same = [](const Group& group, const std::string& part) {
      return group.name == part;
    };
    close_to(static_cast<std::size_t>(
        std::mismatch(open_.begin(), open_.end(), path.begin(), path.end() - 1, same).first -
        open_.begin()));
    while (open_.size() + 1 < path.size()) open_group(path[open_.size()]);
    out_ << YAML::Key << path.back() << YAML::Value;
    const std::string text = field.text();
    if (!std::holds_alternative<Field::List>(field.target)) {
      (field.is_text() ? out_ << YAML::DoubleQuoted : out_) << text;
      add_help(field);
    } else if (text.empty()) {
      out_ << YAML::Flow << YAML::BeginSeq << YAML::EndSeq;
      add_help(field);
    } else {
      out_ << YAML::BeginSeq;
      open_.push_back({path.back(), true});
    }
  }

  std::string text() {
    close_to(0);
    out_ << YAML::EndMap;
    return std::string(out_.c_str(), out_.size()) + "\n";
  }

 private:
  struct Group {
    std::string name;
    bool is_list = false;
  };

  void open_group(const std::string& name) {
    if (!open_.empty() && open_.back().is_list) {
      out_ << YAML::BeginMap << YAML::Key << "name" << YAML::Value << YAML::DoubleQuoted << name;
    } else {
      out_ << YAML::Key << name << YAML::Value << YAML::BeginMap;
    }
    open_.push_back({name});
  }

  void close_to(std::size_t depth) {
    for (; open_.size() > depth; open_.pop_back())
      out_ << (open_.back().is_list ? YAML::EndSeq : YAML::EndMap);
  }

  void add_help(const Field& field) {
    if (!annotated_ || field.help.empty()) return;
    constexpr std::size_t help_column = 40;
    const std::size_t column =
        out_.size() - std::string_view(out_.c_str(), out_.size()).rfind('\n') - 1;
    out_.SetPreCommentIndent(help_column - std::min(column, help_column - 2));
    out_ << YAML::Comment(std::string(field.help));
  }

  bool annotated_;
  YAML::Emitter out_;
  std::vector<Group> open_;
};

}  // namespace

std::string write_yaml(const FieldTable& fields, bool annotated) {
  NestingWriter writer(annotated);
  for (const Field& field : fields) writer.add(field);
  return writer.text();
}

}  // namespace ridgesim
