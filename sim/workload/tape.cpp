#include "workload/tape.hpp"

#include <algorithm>

#include "base/overloaded.hpp"

namespace ridgesim {
namespace {

/// dA[m,k] = dC[m,n] B'[n,k]
Product input_gradient(Product p) {
  std::swap(p.n, p.k);
  return p;
}

/// dB[k,n] = A'[k,m] dC[m,n]
Product weight_gradient(Product p) {
  std::swap(p.m, p.k);
  p.weight_dtype = p.dtype;
  p.uneven = p.warm_input = false;
  return p;
}

CollectiveOp transposed(CollectiveOp op) {
  if (op == CollectiveOp::all_gather) return CollectiveOp::reduce_scatter;
  return op == CollectiveOp::reduce_scatter ? CollectiveOp::all_gather : op;
}

Operator repeated(Operator op) {
  op.charge = op.charge.value_or(Cause::recompute);
  op.needed = op.unmasked = {};
  if (op.charge == Cause::recompute) op.suffix = "_recompute";
  return op;
}

}  // namespace

Operator Tape::tensor_collective(CollectiveOp op, const Product& product, double width) const {
  constexpr EnumMap<CollectiveOp, std::string_view> names{
      {"tp_all_reduce", "tp_all_gather", "tp_reduce_scatter"}};
  // A gathered input is cast first, so travels in the product's own type.
  const DType type = op == CollectiveOp::all_gather ? product.dtype : s_.precision.activations;
  return {names[op], Collective{op, product.m * width * size_of(type), s_.groups.tensor},
          Cause::tensor_parallel};
}

double Tape::tensor_chunks() const {
  return s_.overlap.tensor && s_.plan.sequence_parallel ? real(s_.overlap.chunks) : 1;
}

// Training also writes the transposed copy that the weight gradient needs.
void Tape::cast(Chain& chain, const Product& product, double width,
                std::optional<Cause> charge) const {
  if (bits(product.dtype) >= 16) return;
  const DType wide = s_.precision.activations;
  chain.then({"cast",
              VectorOp{VectorKind::cast, product.batch * product.m, width, wide,
                       s_.training() ? wide : product.dtype},
              charge});
}

void Tape::forward(Chain& chain, const Linear& linear, bool again) const {
  const Product& p = linear.product;
  const bool split_tokens = s_.plan.sequence_parallel;
  const bool gathers = linear.cut == Cut::columns && split_tokens;
  const auto charge = again ? std::optional(Cause::recompute) : std::nullopt;
  if (linear.own_input && !(linear.cast_is_fused && s_.fusion.cast))
    cast(chain, p, gathers ? p.k / real(s_.plan.tp) : p.k, charge);
  if (gathers) chain.then(tensor_collective(CollectiveOp::all_gather, p, p.k));
  const Operator op{linear.name, p, std::nullopt, linear.needed, linear.needed, linear.imbalance};
  chain.then(again ? repeated(op) : op, gathers ? tensor_chunks() : 1);
  if (linear.cut == Cut::rows) {
    chain.then(tensor_collective(
                   split_tokens ? CollectiveOp::reduce_scatter : CollectiveOp::all_reduce, p, p.n),
               tensor_chunks());
  }
}

void Tape::append(Chain& chain, const Plain& plain, const Operator& op, double chunks) {
  if (plain.beside) {
    chain.detached(op);
  } else {
    chain.then(op, chunks);
  }
}

void Tape::forward(Chain& chain, const Step& step, bool again) const {
  std::visit(Overloaded{[&](const Linear& linear) { forward(chain, linear, again); },
                        [&](const Plain& plain) {
                          append(chain, plain, again ? repeated(plain.op) : plain.op, plain.chunks);
                        }},
             step);
}

// The input's gradient is reduced while the weight's is computed. With sequence parallelism the
// input was saved in shards, and is gathered again while the input's gradient is computed.
void Tape::backward(Chain& chain, Chain& deferred, const Linear& linear) const {
  const Product& p = linear.product;
  const bool split_tokens = s_.plan.sequence_parallel;
  const bool gathers = linear.cut == Cut::rows && split_tokens;
  cast(chain, p, gathers ? p.n / real(s_.plan.tp) : p.n, std::nullopt);
  if (gathers) chain.then(tensor_collective(CollectiveOp::all_gather, p, p.n));
  const bool regathers = linear.cut == Cut::columns && split_tokens && linear.trained;
  const Chain::Node input =
      regathers ? chain.branch(tensor_collective(CollectiveOp::all_gather, p, p.k)) : std::nullopt;
  chain.then({linear.name, input_gradient(p), std::nullopt, linear.needed, linear.needed,
              linear.imbalance, "_dgrad"},
             gathers ? tensor_chunks() : 1);
  Chain::Node reduction;
  if (linear.cut == Cut::columns) {
    reduction = chain.branch(tensor_collective(
        split_tokens ? CollectiveOp::reduce_scatter : CollectiveOp::all_reduce, p, p.k));
  }
  if (linear.trained) {
    Product gradient = weight_gradient(p);
    gradient.accumulate = s_.fusion.accumulation;
    if (gradient.accumulate) gradient.output_dtype = s_.gradient_dtype;
    chain.join(input);
    deferred.then({linear.name, gradient, std::nullopt, linear.needed, linear.needed,
                   linear.imbalance, "_wgrad"});
    if (!gradient.accumulate) {
      deferred.then({"accumulate", VectorOp{VectorKind::add, p.batch * p.k, p.n, s_.gradient_dtype,
                                            s_.gradient_dtype, false, false}});
    }
  }
  chain.join(reduction);
}

void Tape::backward(Chain& chain, const Plain& plain, double chunks) {
  if (!plain.differentiable) return;
  Operator op = plain.op;
  if (auto* collective = std::get_if<Collective>(&op.work)) {
    // Keys gathered for attention were not kept, so they travel again with their gradients.
    if (op.charge == Cause::context_parallel) collective->size *= 2;
    collective->op = transposed(collective->op);
    append(chain, plain, op, chunks);
    return;
  }
  std::visit(Overloaded{[&](Product& product) {
                          chain.then(
                              {op.name, input_gradient(product), op.charge, op.needed, op.unmasked},
                              chunks);
                          product = weight_gradient(product);
                        },
                        [&](Attention& attention) {
                          attention.backward = true;
                          op.needed *= 2;
                          op.unmasked *= 2;
                        },
                        [](VectorOp& vector) { vector.backward = true; }},
             std::get<Kernel>(op.work));
  chain.then(op, chunks);
}

void Tape::count_memory(Block& block, Recompute recompute) const {
  Bytes everything;
  Bytes largest;
  bool input_is_cheap = false;
  for (const Step& step : steps_) {
    Bytes saved;
    bool dropped = input_is_cheap;
    if (const auto* linear = std::get_if<Linear>(&step)) {
      const Product& p = linear->product;
      const bool sharded = linear->cut == Cut::columns && s_.plan.sequence_parallel;
      const double rows = p.batch * p.m;
      if (linear->own_input && !linear->input_is_rebuilt)
        saved = rows * p.k * size_of(p.dtype) / (sharded ? real(s_.plan.tp) : 1);
      largest = std::max(largest, rows * (p.k + p.n) * size_of(s_.precision.activations));
      input_is_cheap = false;
    } else {
      const auto& plain = std::get<Plain>(step);
      saved = plain.saved;
      largest = std::max(largest, saved);
      // A cheap vector operator is redone from its input, so that is still kept.
      dropped = plain.cheap && !s_.fusion.attention;
      if (std::holds_alternative<Kernel>(plain.op.work))
        input_is_cheap = plain.cheap && s_.fusion.attention;
    }
    everything += saved;
    if (recompute == Recompute::none || (recompute == Recompute::selective && !dropped))
      block.saved += saved;
  }
  const bool keeps = s_.training() && !frozen_;
  block.working = largest + (keeps ? everything - block.saved : Bytes{});
  if (!keeps) block.saved = {};
}

void Tape::finish(Block& block, Bytes input, bool recomputable) const {
  const Recompute recompute = recomputable ? s_.plan.recompute : Recompute::none;
  Chain first(block.forward);
  for (const Step& step : steps_) forward(first, step, false);
  count_memory(block, recompute);
  if (!s_.training() || frozen_) return;
  if (recompute == Recompute::full) block.saved = input;

  Chain chain(block.backward);
  for (const Step& step : steps_) {
    const auto* plain = std::get_if<Plain>(&step);
    const bool cheap = plain != nullptr && plain->cheap;
    if (recompute == Recompute::full || (recompute == Recompute::selective && cheap))
      forward(chain, step, true);
  }
  std::optional<Chain> split;
  Chain& deferred =
      s_.plan.schedule == Schedule::zero_bubble ? split.emplace(block.weight_gradients) : chain;
  // Dependencies now run the other way, so a step's is cut as the following step's was.
  double chunks = 1;
  for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
    std::visit(Overloaded{[&](const Linear& linear) { backward(chain, deferred, linear); },
                          [&](const Plain& plain) { backward(chain, plain, chunks); }},
               *step);
    const auto* plain = std::get_if<Plain>(&*step);
    chunks = plain != nullptr ? plain->chunks : 1;
  }
}

}  // namespace ridgesim
