#include <algorithm>

#include "workload/block_builder.hpp"

namespace ridgesim {
namespace {

using Part = BlockKind::Part;

Pass pass_for(const BlockKind& kind, Pass pass) {
  if (kind.part != Part::encoder_layer) return pass;
  pass.prefill = {pass.sources, pass.source_len, pass.source_len};
  pass.decode = {};
  return pass;
}

}  // namespace

BlockBuilder::BlockBuilder(const Sharding& sharding, const BlockKind& kind, const Pass& pass)
    : s_(sharding),
      model_(sharding.model),
      kind_(kind),
      pass_(pass_for(kind, pass)),
      tp_(real(s_.plan.tp)),
      hidden_(real(model_.hidden)),
      tokens_((kind.part == Part::head ? pass_.logits
                                       : pass_.prefill.tokens() + pass_.decode.tokens()) /
              real(s_.plan.cp)),
      own_tokens_(s_.plan.sequence_parallel ? tokens_ / tp_ : tokens_),
      value_(size_of(s_.precision.activations)),
      tape_(sharding, kind.frozen) {}

Block BlockBuilder::build() {
  if (kind_.part == Part::embedding) {
    embedding();
  } else if (kind_.part == Part::head) {
    head();
  } else {
    layer();
  }
  const bool is_layer = kind_.part == Part::layer || kind_.part == Part::encoder_layer;
  if (tokens_ > 0) tape_.finish(block_, own_tokens_ * hidden_ * value_, is_layer);
  return std::move(block_);
}

void BlockBuilder::embedding() {
  const DType wide = s_.precision.activations;
  hold(block_.dense, real(model_.positions) * hidden_, wide, trains_weights());
  if (model_.patch_features > 0) {
    const double features = real(model_.patch_features);
    project({"patch_embedding", features, hidden_, features, hidden_});
    return;
  }
  hold(block_.dense, shard(model_.vocab) * word_width(), s_.precision.head, trains_weights());
  tape_.kernel(
      {"embedding", VectorOp{VectorKind::copy, tokens_, hidden_, wide, wide, false, false}});
  const bool scatters = s_.plan.sequence_parallel;
  const Operator sum{scatters ? "tp_reduce_scatter" : "tp_all_reduce",
                     Collective{scatters ? CollectiveOp::reduce_scatter : CollectiveOp::all_reduce,
                                tokens_ * hidden_ * value_, s_.groups.tensor},
                     Cause::tensor_parallel};
  scatters ? tape_.collective(sum) : tape_.forward_only(sum);
  if (model_.embedding_width > 0)
    project({"embedding_projection", word_width(), hidden_, word_width(), hidden_});
}

void BlockBuilder::head() {
  const Precision& precision = s_.precision;
  norm("final_norm", true);
  if (model_.head_transform) project({"head_transform", hidden_, hidden_, hidden_, hidden_});
  if (model_.embedding_width > 0)
    project({"head_projection", hidden_, word_width(), hidden_, word_width()});
  const double words = shard(model_.vocab);
  // A pipeline's last stage keeps its own copy of a tied matrix.
  if (!model_.tied_embeddings || s_.plan.pp > 1)
    hold(block_.dense, words * word_width(), precision.head, trains_weights());
  const DType type =
      bits(precision.head) <= bits(precision.compute) ? precision.compute : precision.activations;
  const Product logits{.m = tokens_,
                       .n = words,
                       .k = word_width(),
                       .dtype = type,
                       .weight_dtype = precision.head,
                       .output_dtype = precision.activations,
                       .warm_input = true};
  tape_.linear({"head", logits, Flops{2 * tokens_ * real(model_.vocab) * word_width() / tp_},
                Cut::columns, true, true, trains_weights()});

  if (!s_.training()) {
    if (model_.architecture == Architecture::encoder) return;
    tape_.collective(
        {"logits_gather",
         Collective{CollectiveOp::all_gather, tokens_ * words * tp_ * value_, s_.groups.tensor},
         Cause::tensor_parallel});
    vector("sample", VectorKind::cast, tokens_, real(model_.vocab));
  } else if (s_.fusion.loss) {
    tape_.forward_only({"loss", VectorOp{VectorKind::cross_entropy, tokens_, words,
                                         precision.activations, precision.activations}});
    tape_.kernel({"loss_scale", VectorOp{VectorKind::cast, tokens_, words, precision.activations,
                                         precision.activations}},
                 tokens_ * words * value_);
  } else {
    tape_.kernel({"loss_cast",
                  VectorOp{VectorKind::cast, tokens_, words, precision.activations, DType::fp32}});
    tape_.kernel({"loss", VectorOp{VectorKind::softmax, tokens_, words, DType::fp32, DType::fp32}},
                 tokens_ * words * size_of(DType::fp32));
  }
}

void BlockBuilder::layer() {
  if (s_.fusion.glue > 0) vector("glue", VectorKind::cast, own_tokens_, hidden_ * s_.fusion.glue);
  if (kind_.mixer != Mixer::none) {
    norm("norm", true);
    if (kind_.mixer == Mixer::recurrent) {
      recurrence();
    } else if (model_.latent.kv_rank > 0) {
      latent_attention();
    } else {
      attention();
    }
    if (model_.post_norms) norm("post_norm", false);
  }
  if (model_.architecture == Architecture::encoder_decoder && kind_.part == Part::layer) {
    norm("norm", true);
    cross_attention();
  }
  if (kind_.feed_forward == FeedForward::none) return;
  if (!parallel()) norm("norm", true);
  if (kind_.feed_forward == FeedForward::dense) {
    mlp("mlp_up", "mlp_down", model_.ffn_width(), !parallel(), true);
  } else {
    experts();
  }
  if (model_.post_norms) norm("post_norm", false);
}

void BlockBuilder::hold(Weights& weights, double parameters, DType type, bool trained) const {
  weights.parameters += parameters;
  weights.trainable += trained ? parameters : 0;
  weights.size += parameters * (size_of(type) + (bits(type) == 4 ? s_.extra_weight_size : Bytes{}));
}

void BlockBuilder::project(const Projection& p) {
  const double tokens = p.tokens > 0 ? p.tokens : tokens_;
  const Product product{.m = tokens,
                        .n = p.local_outputs,
                        .k = p.local_inputs,
                        .dtype = s_.precision.compute,
                        .weight_dtype = s_.precision.weights,
                        .output_dtype = s_.precision.activations,
                        .warm_input = true};
  // A projection of this rank's own tokens stands for the whole group's.
  const double group_tokens = p.tokens == own_tokens_ && p.cut == Cut::none ? tokens_ : tokens;
  add_linear({p.name, product, Flops{2 * group_tokens * p.inputs * p.outputs / tp_}, p.cut,
              p.after_vector, !p.shares_input, true, 0, p.input_is_rebuilt},
             block_.dense, 1);
}

void BlockBuilder::add_linear(Linear linear, Weights& weights, double matrices) {
  Product& p = linear.product;
  const DType wide = s_.precision.activations;
  const Bytes before = weights.size;
  hold(weights, matrices * p.n * p.k, p.weight_dtype, trains_weights());
  p.sparse = s_.job.sparse;
  if (p.sparse) weights.size -= (weights.size - before) / 2 - Bytes{matrices * p.n * p.k / 8};
  if (model_.bias) hold(weights, matrices * p.n, wide, trains_weights());
  // A product cannot read weights wider than its type, so it reads a cast copy.
  if (bits(p.weight_dtype) > bits(p.dtype)) p.weight_dtype = p.dtype;
  linear.trained = trains_weights();
  tape_.linear(linear);

  if (!s_.training() || s_.job.lora_rank == 0 || kind_.frozen) return;
  const double rank = real(s_.job.lora_rank);
  hold(weights, matrices * rank * (p.n + p.k), wide, true);
  Product down = p;
  down.dtype = down.weight_dtype = wide;
  Product up = down;
  down.n = up.k = rank;
  tape_.linear({"lora_down", down, linear.needed * (rank / p.n), Cut::none, true, false});
  tape_.linear({"lora_up", up, linear.needed * (rank / p.k)});
}

void BlockBuilder::vector(std::string_view name, VectorKind kind, double rows, double cols,
                          double saved_tensors, bool cheap) {
  const DType wide = s_.precision.activations;
  tape_.kernel({name, VectorOp{kind, rows, cols, wide, wide}}, saved_tensors * rows * cols * value_,
               cheap && s_.fusion.attention);
}

void BlockBuilder::norm(std::string_view name, bool adds_residual) {
  const bool rms = model_.norm == Norm::rmsnorm;
  hold(block_.dense, hidden_ * (rms || !model_.bias ? 1 : 2), s_.precision.activations,
       trains_weights());
  if (adds_residual && s_.dropout())
    vector("dropout", VectorKind::dropout, own_tokens_, hidden_, 0.5);
  const bool fused = adds_residual && s_.fusion.residual;
  if (adds_residual && !fused) vector("residual", VectorKind::add, own_tokens_, hidden_);
  const VectorKind alone = rms ? VectorKind::rmsnorm : VectorKind::layernorm;
  vector(name, fused ? VectorKind::add_rmsnorm : alone, own_tokens_, hidden_, 1, true);
}

Block build_block(const Sharding& sharding, const BlockKind& kind, const Pass& pass) {
  return BlockBuilder(sharding, kind, pass).build();
}

BlockLayout layout_blocks(const Model& model, const Job& job, const Plan& plan) {
  const std::vector<BlockKind> sequence =
      block_sequence(model, job.kind == JobKind::train ? job.frozen_layers : 0);
  std::vector<Count> sizes = chunk_layers(model, plan);
  ++sizes.front();
  ++sizes.back();
  BlockLayout layout;
  auto next = sequence.begin();
  for (const Count size : sizes) {
    auto& runs = layout.chunks.emplace_back();
    for (const auto end = next + size; next != end; ++next) {
      const auto kind = static_cast<std::size_t>(
          std::find(layout.kinds.begin(), layout.kinds.end(), *next) - layout.kinds.begin());
      if (kind == layout.kinds.size()) {
        layout.kinds.push_back(*next);
        layout.counts.push_back(0);
      }
      ++layout.counts[kind];
      if (runs.empty() || runs.back().kind != kind) runs.push_back({kind, 0});
      ++runs.back().count;
    }
  }
  return layout;
}

std::vector<Block> build_blocks(const Sharding& sharding, const BlockLayout& layout,
                                const Pass& pass) {
  std::vector<Block> blocks;
  blocks.reserve(layout.kinds.size());
  for (const BlockKind& kind : layout.kinds) blocks.push_back(build_block(sharding, kind, pass));
  return blocks;
}

}  // namespace ridgesim
