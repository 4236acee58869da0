#include "input/graph_reader.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "base/format.hpp"
#include "base/text.hpp"

namespace ridgesim {
namespace {

constexpr std::string_view operators_key = "graph.operators";
constexpr std::string_view blocks_key = "graph.blocks";

/// What follows the first dot, which is taken off `path` with all before it.
std::string_view take_word(std::string_view& path) {
  const std::string_view word = path.substr(0, path.find('.'));
  path.remove_prefix(std::min(path.size(), word.size() + 1));
  return word;
}

/// Sets the keys of any part of one type.
template <class Part>
class PartSetter {
 public:
  void set(Part& part, std::string_view key, const Entry& entry) {
    const Field* field = find_field(fields_, key);
    if (field == nullptr) field = &field_at(fields_, std::string(key));
    if (std::holds_alternative<Field::List>(field->target))
      throw InputError("", "is a list of named parts; write one in a file");
    std::swap(part, scratch_);
    try {
      field->set(entry.value);
    } catch (const InputError&) {
      std::swap(part, scratch_);
      throw;
    }
    std::swap(part, scratch_);
  }

 private:
  Part scratch_;
  FieldTable fields_ = fields_of(scratch_);
};

class GraphReader {
 public:
  explicit GraphReader(const Entries& entries) : entries_(entries) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
      if (entries[index].arranges && is_graph_part(entries[index]))
        lists_[entries[index].key].entry = index;
    }
    arrange(operators_key, graph_.operators);
    arrange(blocks_key, graph_.blocks);
    for (SavedBlock& block : graph_.blocks)
      arrange(fmt::format("{}.{}.tensors", blocks_key, block.name), block.tensors);
  }

  CustomGraph read() {
    std::vector<Problem> problems;
    constexpr std::size_t most_problems = 30;
    for (index_ = 0; index_ < entries_.size() && problems.size() < most_problems; ++index_) {
      const Entry& entry = entries_[index_];
      if (!is_graph_part(entry)) continue;
      try {
        set(entry);
      } catch (const InputError& error) {
        problems.push_back({entry.where, entry.key, error.problems().front().message});
      }
    }
    if (!problems.empty()) throw InputError(problems);
    return std::move(graph_);
  }

 private:
  struct PartList {
    std::size_t entry = 0;  ///< The last that arranges it.
    std::unordered_map<std::string_view, std::size_t> places;
  };

  template <class Part>
  void arrange(std::string_view key, std::vector<Part>& parts) {
    const auto list = lists_.find(key);
    if (list == lists_.end()) return;
    const Entry& entry = entries_[list->second.entry];
    for (std::string& name : split(entry.value, ",")) parts.push_back({.name = std::move(name)});
    count_ += std::ssize(parts);
    if (count_ > most_operators)
      throw InputError(
          entry.where, entry.key,
          fmt::format("takes the graph past {} operators; write one layer and repeat it",
                      pretty_count(most_operators)));
    for (std::size_t place = 0; place < parts.size(); ++place)
      list->second.places[parts[place].name] = place;
  }

  /// The part that the next word of `rest` names, or null if a later list has dropped it.
  template <class Part>
  Part* part_in(std::vector<Part>& parts, std::string_view& rest) {
    const std::string& key = entries_[index_].key;
    const auto list = lists_.find(std::string_view(key).substr(0, key.size() - rest.size() - 1));
    const std::string_view name = take_word(rest);
    if (list != lists_.end()) {
      const auto place = list->second.places.find(name);
      if (place != list->second.places.end()) return &parts[place->second];
      if (index_ < list->second.entry) return nullptr;
    }
    std::vector<std::string> names;
    for (const Part& part : parts) names.push_back(part.name);
    throw InputError("", fmt::format("no part of the list is named '{}'{}", name,
                                     names.empty() ? "; write the list in a file"
                                                   : "; " + suggestion(name, names)));
  }

  void set(const Entry& entry) {
    std::string_view rest = entry.key;
    take_word(rest);
    const bool listed = take_word(rest) == "operators";
    if (rest.empty()) {
      if (!entry.arranges)
        throw InputError(
            "",
            fmt::format(
                "is a list of named parts; write one in a file, or set a key such as {}.NAME.KEY",
                entry.key));
    } else if (listed) {
      if (GraphOperator* op = part_in(graph_.operators, rest))
        operator_setter_.set(*op, rest, entry);
    } else if (SavedBlock* block = part_in(graph_.blocks, rest)) {
      if (!rest.starts_with("tensors.")) {
        if (rest != "tensors" || !entry.arranges) block_setter_.set(*block, rest, entry);
        return;
      }
      take_word(rest);
      if (SavedTensor* tensor = part_in(block->tensors, rest))
        tensor_setter_.set(*tensor, rest, entry);
    }
  }

  const Entries& entries_;
  std::size_t index_ = 0;
  Count count_ = 0;
  CustomGraph graph_;
  std::unordered_map<std::string_view, PartList> lists_;
  PartSetter<GraphOperator> operator_setter_;
  PartSetter<SavedBlock> block_setter_;
  PartSetter<SavedTensor> tensor_setter_;
};

}  // namespace

bool is_graph_part(const Entry& entry) {
  const auto under = [&](std::string_view list) {
    return entry.key.starts_with(list) &&
           (entry.key.size() == list.size() || entry.key[list.size()] == '.');
  };
  return under(operators_key) || under(blocks_key);
}

CustomGraph read_graph_parts(const Entries& entries) { return GraphReader(entries).read(); }

}  // namespace ridgesim
