#include "graph/sharder.hpp"

#include <algorithm>

namespace ridgesim {
namespace {

using Held = Split::Kind;

/// Takes away the error that multiplying by a share leaves on a whole number.
double snapped(double length) {
  return std::abs(length - std::round(length)) < 1e-9 * length ? std::round(length) : length;
}

Node collective_node(std::string name, const Exchange& exchange, Ids inputs, Ids outputs) {
  constexpr EnumMap<MeshAxis, Cause> charges{{Cause::tensor_parallel, Cause::context_parallel,
                                              Cause::expert_parallel, Cause::expert_parallel}};
  return {.op = &ops::collective,
          .name = std::move(name),
          .inputs = std::move(inputs),
          .outputs = std::move(outputs),
          .keys = {.exchange = exchange},
          .charge = charges[exchange.axis]};
}

}  // namespace

void Sharder::run(Node node) {
  node_ = std::move(node);
  node_.op->shard(*this);
  graph_.nodes.push_back(std::move(node_));
  for (Node& next : following_) graph_.nodes.push_back(std::move(next));
  following_.clear();
}

double Sharder::share_of(double length) const {
  return std::ceil(length / real(mesh_.tp)) / length;
}

void Sharder::cut(Tensor& tensor, Split split) {
  tensor.split = split;
  if (split.sliced())
    tensor.axis(split.axis).factor = snapped(tensor.axis(split.axis).factor * split.share);
}

Tensor Sharder::unsplit(TensorId id) const {
  Tensor tensor = graph_.like(id);
  cut(tensor, {tensor.split.kind, tensor.split.axis, 1 / tensor.split.share});
  tensor.split = {};
  return tensor;
}

// The tokens lie along the open axis, or in an imported graph along the longest but the last.
Split Sharder::resting_split(const Tensor& tensor) const {
  if (!mesh_.sequence_parallel || mesh_.tp == 1 || tensor.integral || tensor.rank() < 2) return {};
  const double share = 1 / real(mesh_.tp);
  if (!tensor.axis(0).fixed()) return {Held::tokens, 0, share};
  const auto longest =
      std::max_element(tensor.shape.begin(), tensor.shape.end() - 1,
                       [](const Extent& a, const Extent& b) { return a.factor < b.factor; });
  if (tensor.copies.fixed() || longest->factor < real(mesh_.tp)) return {};
  return {Held::tokens, static_cast<int>(longest - tensor.shape.begin()), share};
}

Ids Sharder::exchange(std::string name, const Exchange& exchange, const Ids& inputs,
                      const std::vector<Tensor>& outputs) {
  Ids made;
  for (const Tensor& tensor : outputs) made.push_back(graph_.add(tensor));
  graph_.nodes.push_back(collective_node(std::move(name), exchange, inputs, made));
  return made;
}

void Sharder::exchange_output(std::string name, const Exchange& exchange, Tensor made) {
  const TensorId own = graph_.add(std::move(made));
  following_.insert(following_.begin(),
                    collective_node(std::move(name), exchange, {own}, node_.outputs));
  following_.front().tag = node_.tag;
  node_.outputs = {own};
}

TensorId Sharder::convert(TensorId id, Goal goal, const Exchange& how, Split to) {
  const auto [known, added] = converted_.try_emplace({id, goal}, id);
  if (added) {
    Tensor result = unsplit(id);
    cut(result, to);
    known->second = exchange("", how, {id}, {result}).front();
  }
  return known->second;
}

TensorId Sharder::whole(TensorId id) {
  const Held held = graph_[id].split.kind;
  if (held == Held::whole || mesh_.tp == 1) return id;
  const CollectiveOp op =
      held == Held::partial ? CollectiveOp::all_reduce : CollectiveOp::all_gather;
  return convert(id, Goal::whole, {.op = op}, {});
}

TensorId Sharder::between_blocks(TensorId id) {
  const Split wanted = resting_split(unsplit(id));
  const Split held = graph_[id].split;
  if (wanted.kind == Held::whole) return whole(id);
  if (held.kind == Held::tokens && held.axis == wanted.axis) return id;
  if (held.kind != Held::partial)
    return convert(whole(id), Goal::resting, {.gradient = CollectiveOp::all_gather}, wanted);
  return convert(id, Goal::resting,
                 {.op = CollectiveOp::reduce_scatter,
                  .gradient = CollectiveOp::all_gather,
                  .chunks = mesh_.tensor_chunks,
                  .gradient_chunks = mesh_.tensor_chunks},
                 wanted);
}

void Sharder::finish_sum(std::size_t index) {
  if (input(index).split.kind == Held::partial)
    node_.inputs[index] = between_blocks(node_.inputs[index]);
}

// The gradient is reduced while the weight's is computed, so it is not cut into chunks. An input
// that came in parts is saved in parts, and is gathered again for the weight's gradient.
void Sharder::share_among_ranks(std::size_t index) {
  if (mesh_.tp == 1) return;
  finish_sum(index);
  const Exchange gather{.op = CollectiveOp::all_gather,
                        .gradient = CollectiveOp::reduce_scatter,
                        .chunks = mesh_.tensor_chunks,
                        .repeated = true};
  node_.inputs[index] = convert(
      node_.inputs[index], Goal::shared,
      input(index).split.sliced() ? gather : Exchange{.gradient = CollectiveOp::all_reduce}, {});
}

void Sharder::take_part(std::size_t index, Split split) {
  if (split.share == 1) return;
  Tensor part = graph_.like(node_.inputs[index]);
  cut(part, split);
  node_.inputs[index] =
      exchange("", {.gradient = CollectiveOp::all_gather}, {node_.inputs[index]}, {part}).front();
}

void Sharder::cut_weight(std::size_t index, double length, double share) {
  Ids ids = input(index).storage;
  ids.push_back(node_.inputs[index]);
  for (const TensorId id : ids) {
    Tensor& weight = graph_[id];
    if (weight.split.sliced() || weight.rank() == 0) continue;
    int axis = weight.rank() - 1;
    while (axis > 0 && weight.axis(axis).factor != length) --axis;
    cut(weight, {Held::features, axis, share});
  }
}

namespace sharding {
namespace {

/// An input's split, on the output's axes.
Split aligned(Sharder& s, std::size_t index) {
  Split split = s.input(index).split;
  split.axis += s.output().rank() - s.input(index).rank();
  return split;
}

/// An input's split cannot be kept if another input, as large, is held some other way: that one
/// is the residual stream, which the next norm needs by whole rows.
bool clashes(Sharder& s, std::size_t index) {
  const Split own = aligned(s, index);
  if (own.axis < 0) return true;
  if (own.kind == Held::tokens && !s.mesh().sequence_parallel) return true;
  for (std::size_t other = 0; other < s.node().inputs.size(); ++other) {
    const Split theirs = aligned(s, other);
    if (theirs.sliced()) {
      const bool gives_way = own.kind == theirs.kind ? other < index : own.kind == Held::features;
      if (gives_way && (theirs.kind != own.kind || theirs.axis != own.axis)) return true;
    } else if (own.kind == Held::features && s.input(other).transient() &&
               !s.input(other).copies.fixed() &&
               s.input(other).elements() * s.input(other).distinct >= s.output().elements()) {
      return true;
    }
  }
  return false;
}

}  // namespace

void replicate(Sharder& s) {
  for (std::size_t index = 0; index < s.node().inputs.size(); ++index) {
    if (s.input(index).transient()) s.make_whole(index);
  }
  s.does(1);
}

void follow(Sharder& s) {
  const std::size_t count = s.node().inputs.size();
  for (std::size_t index = 0; index < count; ++index) {
    if (s.input(index).split.kind == Held::experts) {
      s.output().shape = s.input(index).shape;
      s.output().split = s.input(index).split;
      return;
    }
    s.finish_sum(index);
  }
  Split lead;
  for (std::size_t index = 0; index < count; ++index) {
    if (!s.input(index).transient() || !s.input(index).split.sliced()) continue;
    if (clashes(s, index)) {
      s.make_whole(index);
    } else {
      lead = aligned(s, index);
    }
  }
  if (!lead.sliced()) return;
  for (std::size_t index = 0; index < count; ++index) {
    const int axis = lead.axis - (s.output().rank() - s.input(index).rank());
    if (s.input(index).split.sliced() || axis < 0) continue;
    const Extent length = s.input(index).axis(axis);
    if (length.fixed() && length.factor == 1) continue;
    if (s.input(index).transient()) {
      s.take_part(index, {lead.kind, axis, lead.share});
    } else if (lead.kind == Held::features) {
      s.cut_weight(index, length.factor, lead.share);
    }
  }
  Sharder::cut(s.output(), lead);
}

void follow_other_axes(Sharder& s) {
  s.finish_sum(0);
  const auto cuts_a_row = [&] {
    return s.input(0).split.sliced() &&
           std::ranges::count(s.node().keys.axes, s.input(0).split.axis) > 0;
  };
  if (cuts_a_row()) s.node().inputs[0] = s.between_blocks(s.node().inputs[0]);
  if (cuts_a_row()) s.make_whole(0);
  Sharder::cut(s.output(), s.input(0).split);
}

}  // namespace sharding

}  // namespace ridgesim
