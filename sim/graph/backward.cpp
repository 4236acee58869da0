#include "graph/backward.hpp"

namespace ridgesim {

Backward::Backward(Graph& graph, DType gradient_type)
    : graph_(graph), gradient_type_(gradient_type), gradients_(graph.tensors.size()) {
  for (std::uint32_t place = 0; place < graph.nodes.size(); ++place) {
    if (!graph.nodes[place].keys.exchange.repeated) continue;
    for (const TensorId id : graph.nodes[place].outputs) gathered_[id] = place;
  }
}

void Backward::seed(TensorId id) { gradients_[id] = Term{id, graph_.add(graph_.like(id)), false}; }

std::optional<TensorId> Backward::gradient_of(TensorId id) const {
  return gradients_[id] ? std::optional(gradients_[id]->gradient) : std::nullopt;
}

void Backward::run(std::uint32_t place) {
  node_ = graph_.nodes[place];
  place_ = place;
  incoming_.clear();
  for (const TensorId id : node_.outputs) {
    if (const auto gradient = gradient_of(id)) incoming_.push_back(*gradient);
  }
  if (incoming_.empty()) return;
  node_.op->differentiate(*this);
  for (const Term& term : terms_) add_term(term);
  terms_.clear();
}

// A tensor that several operators read has the sum of their gradients.
void Backward::add_term(const Term& term) {
  std::optional<Term>& known = gradients_[term.of];
  if (!known) {
    known = term;
    return;
  }
  const TensorId sum = graph_.add(graph_.like(term.of));
  const Ids terms{known->gradient, term.gradient};
  if (known->part && term.part) {
    append(ops::arrange, terms, {sum});
  } else {
    emit({.kind = VectorKind::add, .motif = Motif::sum, .over = sum, .instructions = 1}, terms,
         {sum})
        .name = "gradient_sum";
  }
  known = Term{term.of, sum, known->part && term.part};
}

TensorId Backward::saved(TensorId id) {
  const auto source = gathered_.find(id);
  if (source == gathered_.end()) return id;
  if (!gathered_again_.contains(id)) {
    Node gather = graph_.nodes[source->second];
    gather.task = TaskKind::backward;
    std::swap(gather.keys.exchange.chunks, gather.keys.exchange.gradient_chunks);
    for (TensorId& output : gather.outputs) {
      const TensorId copy = graph_.add(graph_.like(output));
      output = gathered_again_[output] = copy;
    }
    graph_.nodes.push_back(std::move(gather));
  }
  return gathered_again_[id];
}

TensorId Backward::gradient_for(std::size_t input) {
  const TensorId id = node_.inputs[input];
  Tensor gradient = graph_.like(id);
  if (graph_[id].role == Role::weight) {
    gradient.role = Role::gradient;
    gradient.type = gradient_type_;
    return graph_.add(gradient);
  }
  gradient.distinct = graph_[id].distinct;
  return terms_.emplace_back(Term{id, graph_.add(gradient), false}).gradient;
}

Ids Backward::wanted_gradients() {
  Ids wanted;
  for (std::size_t input = 0; input < node_.inputs.size(); ++input) {
    if (wants(input)) wanted.push_back(gradient_for(input));
  }
  return wanted;
}

void Backward::pass_through(std::size_t input, bool part) {
  if (!wants(input) || graph_[node_.inputs[input]].role == Role::weight) return;
  const TensorId gradient = gradient_for(input);
  terms_.back().part = part || gradients_[node_.outputs.front()].value_or(Term{}).part;
  append(ops::arrange, incoming_, {gradient});
}

Node& Backward::append(const OperatorKind& op, Ids inputs, Ids outputs) {
  Node& node = graph_.append(op, node_.name, std::move(inputs), std::move(outputs));
  node.task = TaskKind::backward;
  node.form = Form::input_gradient;
  node.origin = place_;
  return node;
}

Node& Backward::emit(Form form, Ids inputs, Ids outputs) {
  Node& node = append(*node_.op, std::move(inputs), std::move(outputs));
  node.form = form;
  node.keys = node_.keys;
  node.operands = node_.inputs;
  node.results = node_.outputs;
  node.charge = node_.charge;
  node.useful = node_.useful;
  node.imbalance = node_.imbalance;
  return node;
}

Node& Backward::emit(const VectorWork& work, Ids inputs, Ids outputs) {
  Node& node = append(ops::vector_kernel, std::move(inputs), std::move(outputs));
  node.keys.work = work;
  node.keys.twin = node_.keys.twin;
  return node;
}

// An operator that needs its forward tensors is not linear, and its derivative takes about as many
// instructions again.
void Backward::emit_like_forward(const Ids& reads) {
  VectorWork work = node_.op->work(graph_, node_);
  if (!reads.empty()) work.instructions *= 2;
  Ids inputs = incoming_;
  for (const TensorId id : reads) inputs.push_back(saved(id));
  emit(work, inputs, wanted_gradients());
}

}  // namespace ridgesim
