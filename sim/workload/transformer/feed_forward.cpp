// A dense MLP, or a mixture of experts.

#include "workload/transformer.hpp"

namespace ridgesim {

TensorId TransformerBlock::feed_forward(TensorId x) {
  if (kind_.feed_forward == FeedForward::dense)
    return mlp(x, Matrix::mlp_up, Matrix::mlp_down, own(LayerKey::ffn));
  const TensorId routed = experts(x);
  if (!has(LayerKey::shared_ffn)) return routed;
  const TensorId shared = mlp(x, Matrix::shared_up, Matrix::shared_down, own(LayerKey::shared_ffn));
  return pointwise("shared_sum", Pointwise::add, {routed, shared});
}

TensorId TransformerBlock::activate(const char* name, const Ids& inputs) {
  if (inputs.size() == 1) return pointwise(name, Pointwise::gelu, inputs, Tag::activation);
  const TensorId gate = pointwise(name, Pointwise::silu, {inputs[0]}, Tag::activation);
  return pointwise(name, Pointwise::multiply, {gate, inputs[1]}, Tag::activation);
}

TensorId TransformerBlock::mlp(TensorId x, Matrix up, Matrix down, double width) {
  const std::vector<Columns> columns(model_.mlp == Mlp::swiglu ? 2 : 1, {up, {width}});
  const TensorId inner = activate("activation", project(name(up), x, columns));
  return project(name(down), inner, {{down, {hidden_}}}, {.ends_branch = true}).front();
}

// `keys.axes` names the axis of the weights that holds the experts' width.
Ids TransformerBlock::expert_products(Matrix which, TensorId rows, std::size_t count,
                                      double outputs, Keys keys) {
  const double all_experts = real(model_.experts);
  const double inputs = graph_[rows].axis(1).factor;
  const auto multiply = [&](std::string_view label, Ids reads, std::size_t results, double width) {
    Ids made;
    for (std::size_t index = 1; index < reads.size(); ++index) graph_[reads[index]].expert = true;
    while (made.size() < results)
      made.push_back(graph_.add(activation({graph_[rows].axis(0), width})));
    graph_.append(ops::experts, std::string(label), std::move(reads), made).keys = keys;
    return made;
  };

  keys.dtype = types(which).compute;
  Ids reads{rows};
  for (std::size_t index = 0; index < count; ++index) {
    reads.push_back(matrix({all_experts, inputs, outputs}, which));
    if (has_bias(which)) reads.push_back(weight({all_experts, outputs}, wide_));
  }
  Ids made = multiply(name(which), reads, count, outputs);
  if (!adapts()) return made;

  const double rank = real(options_.lora_rank);
  const int width_axis = keys.axes.front();
  keys.dtype = wide_;
  keys.axes = {width_axis == 1 ? 1 : 0};
  reads = multiply("lora_down", {rows, adapter({all_experts, inputs, rank})}, 1, rank);
  while (reads.size() <= count) reads.push_back(adapter({all_experts, rank, outputs}));
  keys.axes = {width_axis == 2 ? 2 : 0};
  const Ids changes = multiply("lora_up", reads, count, outputs);
  for (std::size_t index = 0; index < count; ++index)
    made[index] = pointwise("lora_sum", Pointwise::add, {made[index], changes[index]});
  return made;
}

// Latent experts work on a narrower projection of each token, which is also all that travels.
TensorId TransformerBlock::experts(TensorId x) {
  const double all_experts = real(model_.experts);
  const double top_k = real(model_.top_k);
  const bool latent = model_.expert_hidden > 0;
  const double width = latent ? real(model_.expert_hidden) : hidden_;
  Keys keys{.dtype = types(Matrix::experts_up).compute,
            .routing = {all_experts, top_k, options_.routing == Routing::balanced,
                        options_.expert_imbalance, 1, options_.expert_spread,
                        options_.redundant_experts}};

  TensorId routed = graph_.apply(ops::routed_tokens, "", {x}, graph_.like(x));
  const TensorId scores = linear("router", {routed, stored({hidden_, all_experts}, Matrix::router)},
                                 {all_experts}, wide_, {.replicated = true});
  const TensorId shares =
      graph_.apply(ops::top_k, "top_k", {scores}, {{tokens_, top_k}, DType::fp32}, {.axes = {1}});
  const TensorId order =
      graph_.apply(ops::sort, "sort", {shares},
                   {.shape = {tokens_, top_k}, .type = DType::fp32, .integral = true}, keys);
  if (latent) routed = project_whole("latent_in", routed, Matrix::expert_latent, {width});
  const TensorId rows = graph_.apply(
      ops::dispatch, "permute", {routed, order},
      activation(
          {{tokens_.symbol == Symbol::tokens ? Symbol::routed : tokens_.symbol, top_k}, width}),
      keys, Tag::routing);

  keys.axes = {2};
  const Ids inner = expert_products(Matrix::experts_up, rows, model_.mlp == Mlp::swiglu ? 2 : 1,
                                    real(model_.expert_width()), keys);
  keys.axes = {1};
  const Ids results =
      expert_products(Matrix::experts_down, activate("activation", inner), 1, width, keys);
  const TensorId combined = graph_.apply(ops::combine, "combine", {results.front(), shares},
                                         activation({tokens_, width}), keys);
  return latent ? project_whole("latent_out", combined, Matrix::expert_latent, {hidden_})
                : combined;
}

}  // namespace ridgesim
