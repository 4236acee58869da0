#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "graph/product.hpp"
#include "workload/front_end.hpp"
#include "workload/tensor_index.hpp"

namespace ridgesim {
namespace {

/// Whether the gradient of something that the model returns gets back to each tensor.
std::vector<bool> reached_by_gradients(const std::vector<IndexedTensor>& index) {
  std::vector<bool> reached(index.size());
  std::vector<std::size_t> waiting;
  for (std::size_t place = 0; place < index.size(); ++place) {
    if (index[place].returned) waiting.push_back(place);
  }
  while (!waiting.empty()) {
    const std::size_t place = waiting.back();
    waiting.pop_back();
    if (reached[place]) continue;
    reached[place] = true;
    const IndexedTensor& own = index[place];
    if (own.op == &ops::elementwise && own.saved->function == Pointwise::compare) continue;
    waiting.insert(waiting.end(), own.inputs.begin(), own.inputs.end());
  }
  return reached;
}

/// Makes a graph of each saved block. A tensor that a later block needs passes through those
/// between, as both an input and an output of each.
class ImportedModel {
 public:
  ImportedModel(const CustomGraph& saved, const GraphOptions& options)
      : saved_(saved),
        options_(options),
        index_(index_tensors(saved.blocks)),
        known_(index_.size()),
        reached_(reached_by_gradients(index_)),
        example_{Symbol::prompts, 1 / real(saved.batch)} {}

  ModelGraph build() {
    ModelGraph model;
    std::size_t first = 0;
    for (block_ = 0; block_ < saved_.blocks.size(); ++block_) {
      std::size_t end = first;
      while (end < index_.size() && index_[end].block == block_) ++end;
      // A repeat whose carried input needs no gradient is a block apart from those whose input
      // does.
      for (Count left = saved_.blocks[block_].repeat; left > 0;
           left -= model.sequence.back().count) {
        open_block();
        for (std::size_t place = first; place < end; ++place) add(place);
        for (std::size_t place = first; place < end; ++place) {
          if (index_[place].kind == Kind::weight && index_[place].last_block > block_)
            held_.emplace_back(place, model.blocks.size(), local_[place]);
        }
        const bool differs = close_block(first, end);
        model.sequence.push_back({model.blocks.size(), differs ? 1 : left});
        model.blocks.push_back(std::move(graph_));
      }
      update_live(first, end);
      first = end;
    }
    // A weight that repeats share is held by an earlier block, which is built before its use is
    // known.
    for (const auto& [place, kind, id] : held_) {
      const Tensor& used = known_[place].tensor;
      Tensor& weight = model.blocks[kind][id];
      if (!used.matrix || weight.matrix) continue;
      weight.type = used.type;
      weight.sparse = used.sparse;
      weight.matrix = weight.lent = true;
    }
    return model;
  }

 private:
  using Kind = IndexedTensor::Kind;
  struct Known {
    Tensor tensor;
    std::optional<std::size_t> weight;  ///< That it is, or is a view of.
    bool activated = false;             ///< An activation function made it.
  };

  [[nodiscard]] bool repeats() const { return saved_.blocks[block_].repeat > 1; }
  /// The block after the layers, whose products take the head's type.
  [[nodiscard]] bool is_head() const {
    return saved_.blocks.size() > 2 && block_ + 1 == saved_.blocks.size() && !repeats();
  }

  void open_block() {
    const bool has_ends = saved_.blocks.size() > 2;
    graph_ = {.title = saved_.blocks[block_].name,
              .layer = repeats() || !has_ends || (block_ > 0 && !is_head()),
              .first = block_ == 0};
    graph_.nodes.reserve(saved_.blocks[block_].tensors.size());
    graph_.tensors.reserve(saved_.blocks[block_].tensors.size() + live_.size());
    local_.clear();
    for (const std::size_t place : live_) {
      const bool ends_here = index_[place].last_block == block_;
      if (ends_here && index_[place].only_starts_carry) continue;
      Tensor input = known_[place].tensor;
      input.role = Role::input;
      input.leaves = !ends_here || repeats();
      local_[place] = graph_.add(input);
    }
  }

  /// Returns whether the next repeat's carried inputs need more gradients than this one's.
  bool close_block(std::size_t first, std::size_t end) {
    bool differs = false;
    for (std::size_t place = first; place < end; ++place) {
      const IndexedTensor& own = index_[place];
      if (own.kind == Kind::carry && !known_[own.inputs[1]].weight) {
        Tensor& next = graph_[id_of(own.inputs[1])];
        if (const Tensor& carried = known_[place].tensor;
            next.span(0, next.rank()) != carried.span(0, carried.rank()))
          fail(own, "shape",
               fmt::format("must be that of its next value, which is {}", shape_text(next)));
        next.leaves = true;
        differs |= reached_[place] && next.needs_gradient && !known_[place].tensor.needs_gradient;
        known_[place].tensor.needs_gradient |= next.needs_gradient;
      }
      if (known_[place].weight) continue;
      graph_[id_of(place)].returned = own.returned;
      graph_[id_of(place)].leaves |= own.last_block > block_;
    }
    graph_.glued = graph_.layer && block_ > 0 &&
                   std::ranges::count(graph_.nodes, &ops::attention, &Node::op) > 0;
    return differs;
  }

  void update_live(std::size_t first, std::size_t end) {
    std::erase_if(live_, [&](std::size_t place) { return index_[place].last_block == block_; });
    for (std::size_t place = first; place < end; ++place) {
      if (index_[place].last_block > block_ && !known_[place].weight) live_.push_back(place);
    }
  }

  /// A weight joins a block when that first names it. A view of one needs no node.
  TensorId id_of(std::size_t place) {
    if (const auto found = local_.find(place); found != local_.end()) return found->second;
    Tensor weight = known_[place].tensor;
    weight.borrowed = index_[place].block != block_;
    if (const std::size_t root = *known_[place].weight; root != place)
      weight.storage = {id_of(root)};
    return local_[place] = graph_.add(weight);
  }

  [[nodiscard]] Tensor tensor_of(const IndexedTensor& own) const {
    const EnumMap<SavedType, DType> types{
        {options_.precision.activations, DType::fp32, DType::fp32, DType::int8}};
    const std::vector<double>& lengths = own.saved->shape.value();
    Tensor tensor{.shape = Shape(lengths.begin(), lengths.end()),
                  .type = types[own.saved->type],
                  .integral = own.saved->type >= SavedType::index};
    const bool of_samples = std::ranges::any_of(
        own.inputs, [&](std::size_t input) { return !known_[input].tensor.copies.fixed(); });
    if (of_samples || spreads_over_batch(own) || own.kind == Kind::input || own.kind == Kind::carry)
      tensor.copies = example_;
    return tensor;
  }

  /// Whether it is a constant that is repeated for each sample, as learned queries and a zero state
  /// are. The batch is the first axis, or the second of a recurrent network's state.
  [[nodiscard]] bool spreads_over_batch(const IndexedTensor& own) const {
    const bool fills = own.op == &ops::elementwise && own.inputs.empty();
    const std::vector<double>& lengths = own.saved->shape.value();
    const double batch = real(saved_.batch);
    if (batch == 1 || lengths.size() < 2) return false;
    if (fills) return lengths[0] == batch || (lengths.size() == 3 && lengths[1] == batch);
    if (own.op != &ops::broadcast || lengths[0] != batch) return false;
    const Tensor& source = known_[own.inputs[0]].tensor;
    return source.rank() < std::ssize(lengths) || source.axis(0).factor == 1;
  }

  void add(std::size_t place) {
    const IndexedTensor& own = index_[place];
    Tensor tensor = tensor_of(own);
    if (own.kind == Kind::made) {
      add_operator(place, tensor);
      return;
    }
    tensor.role = own.kind == Kind::weight ? Role::weight : Role::input;
    if (own.kind == Kind::carry) {
      tensor.needs_gradient = reached_[place] && (known_[own.inputs[0]].tensor.needs_gradient ||
                                                  known_[place].tensor.needs_gradient);
    } else if (own.kind == Kind::weight) {
      tensor.needs_gradient =
          options_.training && own.saved->trained && !tensor.integral && reached_[place];
    }
    known_[place].tensor = tensor;
    if (own.kind == Kind::weight) known_[place].weight = place;
    local_[place] = graph_.add(tensor);
  }

  /// The operand that a product takes as its weights, if it has one.
  [[nodiscard]] std::optional<std::size_t> weight_in(const IndexedTensor& own) const {
    if (own.op->weighted) return own.inputs[1];
    if (own.op != &ops::matmul) return std::nullopt;
    for (const std::size_t input : {own.inputs[1], own.inputs[0]}) {
      if (known_[input].weight) return input;
    }
    return std::nullopt;
  }

  [[nodiscard]] Keys keys_of(const IndexedTensor& own) const {
    const SavedTensor& saved = *own.saved;
    const Precision& precision = options_.precision;
    Keys keys{.dtype = !weight_in(own) ? precision.activations
                       : is_head()     ? options_.head_compute()
                                       : precision.compute,
              .function = saved.function,
              .groups = real(saved.groups),
              .window = std::max(1.0, saved.window),
              .transposed = saved.transposed,
              .training = options_.training && own.op == &ops::batchnorm,
              .mask = {saved.causal, saved.window}};
    for (const double axis : saved.axes.value()) {
      if (axis >= known_[own.inputs[0]].tensor.rank())
        fail(own, "axes", fmt::format("the first input has no axis {}; count them from 0", axis));
      keys.axes.push_back(static_cast<int>(axis));
    }
    return keys;
  }

  [[nodiscard]] Tag tag_of(const IndexedTensor& own) const {
    if (own.op == &ops::attention) return Tag::attention;
    if (own.op == &ops::rmsnorm || own.op == &ops::layernorm || own.op == &ops::batchnorm)
      return Tag::norm;
    if (own.op != &ops::elementwise) return Tag::none;
    const Pointwise function = own.saved->function;
    const bool gates =
        function == Pointwise::multiply &&
        std::ranges::any_of(own.inputs, [&](auto input) { return known_[input].activated; });
    const bool activates =
        function == Pointwise::relu || function == Pointwise::gelu || function == Pointwise::silu;
    return gates || activates ? Tag::activation : Tag::none;
  }

  void add_operator(std::size_t place, Tensor tensor) {
    const IndexedTensor& own = index_[place];
    const bool idle_dropout = own.op == &ops::elementwise && !options_.training &&
                              own.saved->function == Pointwise::dropout && own.inputs.size() == 1;
    // Each sample's copy of a weight is an activation, whose gradient is summed over the batch.
    const bool copies_weight =
        own.op->view && known_[own.inputs[0]].weight && spreads_over_batch(own);
    const OperatorKind& op = idle_dropout    ? ops::reshape
                             : copies_weight ? ops::elementwise
                                             : *own.op;
    Ids inputs;
    for (const std::size_t input : own.inputs) inputs.push_back(id_of(input));
    if (op.view) {
      const Tensor& source = graph_[inputs[0]];
      tensor.distinct = source.distinct * std::min(1.0, source.elements() / tensor.elements());
    }
    const TensorId id = local_[place] =
        graph_.apply(op, own.saved->name, inputs, tensor, keys_of(own), tag_of(own));
    const Node& node = graph_.nodes.back();
    if (const std::string fault = op.check == nullptr ? "" : op.check(graph_, node); !fault.empty())
      fail(own, "shape", fault);
    spread_need_of_gradient(graph_, node);
    graph_[id].needs_gradient = graph_[id].needs_gradient && reached_[place];
    known_[place].activated = node.tag == Tag::activation && node.inputs.size() == 1;

    if (op.view && known_[own.inputs[0]].weight) {
      graph_.nodes.pop_back();
      known_[place].weight = known_[own.inputs[0]].weight;
      graph_[id].role = Role::weight;
      graph_[id].storage = graph_.storage_of(inputs[0]);
    }
    known_[place].tensor = graph_[id];
    if (const auto weight = weight_in(own)) store(*weight, !is_head());
    if (&op == &ops::gather) store(own.inputs[0], false);
  }

  /// Gives the weight of a product or an embedding the job's type for it.
  void store(std::size_t place, bool in_layer) {
    const std::optional<std::size_t> root = known_[place].weight;
    if (!root || known_[place].tensor.integral) return;
    for (const std::size_t own : {place, *root}) {
      for (Tensor* weight : {&graph_[id_of(own)], &known_[own].tensor}) {
        weight->type = in_layer ? options_.precision.weights : options_.precision.head;
        weight->sparse = in_layer && options_.sparse;
        weight->matrix = in_layer && graph_.layer && weight->rank() > 1;
      }
    }
  }

  [[noreturn]] void fail(const IndexedTensor& own, std::string_view key,
                         const std::string& message) const {
    throw InputError(key_of(saved_.blocks[block_], *own.saved, key), message);
  }

  const CustomGraph& saved_;
  const GraphOptions& options_;
  std::vector<IndexedTensor> index_;
  std::vector<Known> known_;
  std::vector<bool> reached_;
  Extent example_;

  std::size_t block_ = 0;
  Graph graph_;
  std::unordered_map<std::size_t, TensorId> local_;
  /// Weights that later blocks use: the place of each, its block's graph, and its id there.
  std::vector<std::tuple<std::size_t, std::size_t, TensorId>> held_;
  std::vector<std::size_t> live_;  ///< Activations of earlier blocks that are still needed.
};

}  // namespace

ModelGraph imported_graph(const CustomGraph& graph, const GraphOptions& options) {
  ModelGraph model = ImportedModel(graph, options).build();
  const auto learns = [](const Graph& block) {
    return std::ranges::any_of(block.tensors, [](const Tensor& tensor) {
      return tensor.returned && tensor.needs_gradient;
    });
  };
  if (options.training && std::ranges::none_of(model.blocks, learns))
    throw InputError("job.kind",
                     "none of the graph's outputs depends on a trained weight, so there is nothing "
                     "to train; import a model whose parameters require gradients");
  return model;
}

}  // namespace ridgesim
