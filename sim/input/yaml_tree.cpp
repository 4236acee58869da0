#include "input/yaml_tree.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>
#include <yaml.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <map>
#include <memory>
#include <sstream>

#include "base/error.hpp"

namespace ridgesim {
namespace {

using YamlKind = YamlNode::Kind;

/// A parser says where it gave up, which is seldom the slip. These are the usual slips.
InputError invalid_yaml(const std::string& text, const std::string& file, std::size_t line,
                        const std::string& fault) {
  static const boost::regex tab(R"(^ *\t\s*[^\s#])");
  static const boost::regex comment(R"((^|[\s,{\[])(//|/\*))");
  for (const auto& [slip, cure] :
       {std::pair(&tab, "is indented with a tab, which YAML does not allow; use spaces"),
        {&comment, "has a comment that starts with a slash; start it with # instead"}}) {
    if (boost::smatch found; boost::regex_search(text, found, *slip))
      return {
          {file, static_cast<int>(std::count(text.begin(), found[0].second, '\n')) + 1}, "", cure};
  }
  return {{file, static_cast<int>(line) + 1},
          "",
          "is not valid YAML (" + fault + "); check the indentation, brackets and quotes here"};
}

InputError second_document(const std::string& file, int line) {
  return {{file, line}, "", "a second document starts here; put it in a file of its own"};
}

// NOLINTBEGIN(readability-identifier-naming): the names are yaml-cpp's.
class TreeBuilder : public YAML::EventHandler {
 public:
  std::vector<YamlNode> nodes;

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(YamlKind::null, mark, anchor);
  }
  void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override {
    nodes[open_.back()].children.push_back(anchors_.at(anchor));
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    nodes[add(YamlKind::scalar, mark, anchor)].scalar = value;
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back(add(YamlKind::sequence, mark, anchor));
  }
  void OnSequenceEnd() override { open_.pop_back(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back(add(YamlKind::map, mark, anchor));
  }
  void OnMapEnd() override { open_.pop_back(); }

 private:
  std::uint32_t add(YamlKind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    const auto place = static_cast<std::uint32_t>(nodes.size());
    nodes.push_back({kind, mark.line + 1});
    if (!open_.empty()) nodes[open_.back()].children.push_back(place);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = place;
    return place;
  }

  std::vector<std::uint32_t> open_;
  std::map<YAML::anchor_t, std::uint32_t> anchors_;
};
// NOLINTEND(readability-identifier-naming)

std::vector<YamlNode> parse_leniently(const std::string& text, const std::string& file) {
  try {
    std::istringstream stream(text);
    TreeBuilder builder;
    YAML::Parser parser(stream);
    parser.HandleNextDocument(builder);
    // yaml-cpp makes empty documents for ever of a stray token, so only a few are looked at.
    constexpr int most_documents = 8;
    TreeBuilder rest;
    for (int count = 0; count < most_documents && parser.HandleNextDocument(rest); ++count) {
      if (!rest.nodes.empty() && rest.nodes.front().kind != YamlKind::null)
        throw second_document(file, rest.nodes.front().line);
      rest = {};
    }
    return std::move(builder.nodes);
  } catch (const YAML::Exception& error) {
    throw invalid_yaml(text, file, static_cast<std::size_t>(error.mark.line), error.msg);
  }
}

/// libyaml's time grows with the square of the depth of brackets.
void refuse_deep_brackets(const std::string& text, const std::string& file) {
  constexpr int deepest = 1000;
  int depth = 0;
  for (const char c : text) {
    depth = std::max(0, depth + (c == '[' || c == '{' ? 1 : 0) - (c == ']' || c == '}' ? 1 : 0));
    if (depth > deepest) throw InputError({file}, "", "nests too deep; flatten it");
  }
}

YamlNode node_of(const yaml_node_t& node) {
  YamlNode own{.line = static_cast<int>(node.start_mark.line) + 1};
  const auto adopt = [&](int id) { own.children.push_back(static_cast<std::uint32_t>(id - 1)); };
  if (node.type == YAML_SEQUENCE_NODE) {
    own.kind = YamlKind::sequence;
    std::for_each(node.data.sequence.items.start, node.data.sequence.items.top, adopt);
  } else if (node.type == YAML_MAPPING_NODE) {
    own.kind = YamlKind::map;
    std::for_each(node.data.mapping.pairs.start, node.data.mapping.pairs.top,
                  [&](const yaml_node_pair_t& pair) {
                    adopt(pair.key);
                    adopt(pair.value);
                  });
  } else if (node.data.scalar.length > 0 || node.data.scalar.style != YAML_PLAIN_SCALAR_STYLE) {
    own.kind = YamlKind::scalar;
    own.scalar.assign(node.data.scalar.value, node.data.scalar.value + node.data.scalar.length);
  }
  return own;
}

std::vector<YamlNode> next_document(yaml_parser_t& parser, const std::string& text,
                                    const std::string& file) {
  yaml_document_t document;
  if (yaml_parser_load(&parser, &document) == 0)
    throw invalid_yaml(text, file, parser.problem_mark.line,
                       parser.problem != nullptr ? parser.problem : "too large");
  const std::unique_ptr<yaml_document_t, void (*)(yaml_document_t*)> loaded(&document,
                                                                            yaml_document_delete);
  std::vector<YamlNode> nodes(static_cast<std::size_t>(document.nodes.top - document.nodes.start));
  std::transform(document.nodes.start, document.nodes.top, nodes.begin(), node_of);
  return nodes;
}

std::vector<YamlNode> parse_quickly(const std::string& text, const std::string& file) {
  refuse_deep_brackets(text, file);
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> parsing(&parser,
                                                                         yaml_parser_delete);
  yaml_parser_set_input_string(&parser, reinterpret_cast<const yaml_char_t*>(text.data()),
                               text.size());
  std::vector<YamlNode> nodes = next_document(parser, text, file);
  const std::vector<YamlNode> rest = next_document(parser, text, file);
  if (!rest.empty() && rest.front().kind != YamlKind::null)
    throw second_document(file, rest.front().line);
  return nodes;
}

}  // namespace

// yaml-cpp forgives much of what people type, such as stray tabs, and released descriptions rely on
// that. They are at most 1 MiB. Anything larger is a graph that a program wrote, for which yaml-cpp
// would take longer than the simulation, and libyaml is several times as fast.
std::vector<YamlNode> parse_yaml(const std::string& text, const std::string& file) {
  constexpr std::size_t largest_typed = std::size_t{1} << 20;
  std::vector<YamlNode> nodes =
      text.size() > largest_typed ? parse_quickly(text, file) : parse_leniently(text, file);
  if (nodes.empty()) nodes.emplace_back();
  return nodes;
}

}  // namespace ridgesim
