#include "workload/tensor_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"

namespace ridgesim {
namespace {

class Indexer {
 public:
  explicit Indexer(const std::vector<SavedBlock>& blocks) : blocks_(blocks) {
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      if (blocks[block].tensors.empty())
        throw InputError(fmt::format("graph.blocks.{}.tensors", blocks[block].name),
                         "is empty; give the block's tensors, or remove it");
      for (const SavedTensor& saved : blocks[block].tensors) {
        tensors_.push_back({.saved = &saved, .block = block, .last_block = block});
        if (!places_.try_emplace(saved.name, tensors_.size() - 1).second)
          fail(tensors_.back(), "op", "another block has a tensor of this name; rename one");
      }
    }
  }

  std::vector<IndexedTensor> index() {
    for (std::size_t place = 0; place < tensors_.size(); ++place) {
      identify(tensors_[place]);
      check_keys(tensors_[place]);
      link(place);
    }
    for (std::size_t block = 0; block < blocks_.size(); ++block) mark_outputs(block);
    return std::move(tensors_);
  }

 private:
  using Kind = IndexedTensor::Kind;

  [[noreturn]] void fail(const IndexedTensor& tensor, std::string_view key,
                         const std::string& message) const {
    throw InputError(key_of(blocks_[tensor.block], *tensor.saved, key), message);
  }

  void identify(IndexedTensor& tensor) const {
    const std::string op = lower(tensor.saved->op);
    if (op.empty()) fail(tensor, "op", "is missing; give one, such as linear");
    constexpr auto others = words("input", "weight", "carry");
    const auto other = std::ranges::find(others, op);
    tensor.kind = static_cast<Kind>(other - others.begin());
    if (other != others.end()) return;
    const auto known = saved_operators();
    if (const auto found = std::ranges::find(known, op, &OperatorKind::name);
        found != known.end()) {
      tensor.op = *found;
      return;
    }
    std::vector<std::string> names(others.begin(), others.end());
    for (const OperatorKind* kind : known) names.emplace_back(kind->name);
    fail(tensor, "op", fmt::format("unknown operator '{}'; {}", op, suggestion(op, names)));
  }

  void check_keys(const IndexedTensor& tensor) {
    const SavedTensor& saved = scratch_ = *tensor.saved;
    const std::string_view own = tensor.op != nullptr          ? tensor.op->keys
                                 : tensor.kind == Kind::weight ? "trained"
                                                               : "";
    constexpr std::size_t common_keys = 4;
    for (std::size_t index = common_keys; index < fields_.size(); ++index) {
      const std::string& key = fields_[index].key;
      if (own.find(key) == std::string_view::npos &&
          !fields_[index].holds_same_as(defaults_[index]))
        fail(tensor, key, fmt::format("does not apply to {}; remove it", saved.op));
    }
    for (const auto& [key, list] : {std::pair("shape", &saved.shape), {"axes", &saved.axes}}) {
      try {
        constexpr std::size_t most_axes = 16;
        if (list->value().size() > most_axes)
          throw InputError("", "has more than 16 axes; merge some");
      } catch (const InputError& error) {
        fail(tensor, key, error.what());
      }
    }
    double elements = 1;
    for (const double length : saved.shape.value()) elements *= length;
    constexpr double most_elements = 1e15;
    if (elements < 1 || elements > most_elements)
      fail(tensor, "shape", "must hold from 1 to 1e15 elements; mend its lengths");
  }

  [[nodiscard]] std::size_t find(const std::string& name, const std::string& key) const {
    if (const auto found = places_.find(name); found != places_.end()) return found->second;
    std::vector<std::string> names;
    for (const IndexedTensor& tensor : tensors_) names.push_back(tensor.saved->name);
    throw InputError(key,
                     fmt::format("no tensor is named '{}'; {}", name, suggestion(name, names)));
  }

  void link(std::size_t place) {
    IndexedTensor& tensor = tensors_[place];
    const std::vector<std::string>& names = tensor.saved->inputs.value();
    const bool carry = tensor.kind == Kind::carry;
    const std::size_t least = tensor.op != nullptr ? tensor.op->least_inputs : carry ? 2 : 0;
    const std::size_t most = tensor.op != nullptr ? tensor.op->most_inputs : least;
    if (names.size() < least || names.size() > most)
      fail(tensor, "inputs",
           fmt::format(
               "names {}, and {} takes {}; mend the list", names.size(), tensor.saved->op,
               least == most ? std::to_string(least) : fmt::format("{} to {}", least, most)));
    if (tensor.kind == Kind::input && tensor.block > 0)
      fail(tensor, "op", "an input belongs in the first block; move it there");

    for (const std::string& name : names) {
      const auto known = places_.find(name);
      const std::size_t source =
          known != places_.end()
              ? known->second
              : find(name, key_of(blocks_[tensor.block], *tensor.saved, "inputs"));
      if (source >= place && !carry)
        fail(tensor, "inputs", fmt::format("'{}' is not made before it; move that up", name));
      tensor.inputs.push_back(source);
      IndexedTensor& read = tensors_[source];
      const bool first_reader = std::exchange(read.last_block, tensor.block) != tensor.block;
      read.only_starts_carry = carry && (first_reader || read.only_starts_carry);
    }
    if (carry && (tensors_[tensor.inputs[0]].block >= tensor.block ||
                  tensors_[tensor.inputs[1]].block != tensor.block))
      fail(tensor, "inputs", "must be a tensor of an earlier block and then one of its own block");
  }

  void mark_outputs(std::size_t block) {
    const std::string key = fmt::format("graph.blocks.{}.outputs", blocks_[block].name);
    for (const std::string& name : blocks_[block].outputs.value()) {
      IndexedTensor& output = tensors_[find(name, key)];
      if (output.block != block)
        throw InputError(key, fmt::format("'{}' is another block's; list it there", name));
      output.returned = true;
    }
  }

  const std::vector<SavedBlock>& blocks_;
  std::vector<IndexedTensor> tensors_;
  std::unordered_map<std::string_view, std::size_t> places_;
  SavedTensor scratch_;
  SavedTensor usual_;
  FieldTable fields_ = fields_of(scratch_);
  FieldTable defaults_ = fields_of(usual_);
};

}  // namespace

std::string key_of(const SavedBlock& block, const SavedTensor& tensor, std::string_view key) {
  return fmt::format("graph.blocks.{}.tensors.{}.{}", block.name, tensor.name, key);
}

std::vector<IndexedTensor> index_tensors(const std::vector<SavedBlock>& blocks) {
  return Indexer(blocks).index();
}

}  // namespace ridgesim
