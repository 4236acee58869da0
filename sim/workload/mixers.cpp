#include <algorithm>

#include "workload/block_builder.hpp"
#include "workload/composite.hpp"

namespace ridgesim {

Attention BlockBuilder::over(const Sequences& sequences, Attention shape) const {
  shape.batch = sequences.count;
  shape.q_len = sequences.q_len;
  shape.kv_len = sequences.kv_len;
  shape.causal =
      model_.architecture != Architecture::encoder && kind_.part != BlockKind::Part::encoder_layer;
  // An 8-bit cache lets 8-bit products attend in that type too. Training attends in 16 bits.
  const Precision& precision = s_.precision;
  shape.dtype = !s_.training() && bits(precision.compute) < 16 && precision.kv == DType::fp8
                    ? DType::fp8
                    : precision.activations;
  shape.kv_dtype = s_.training() ? precision.activations : precision.kv;
  if (kind_.mixer != Mixer::window) return shape;
  const double window = real(model_.window);
  // Within fixed chunks, a token sees half a chunk on average.
  shape.window = model_.chunked_window && sequences.kv_len > window ? window / 2 : window;
  return shape;
}

// Context ranks take slices of the queries that even out the mask, so each has the same work. It
// is timed as that share of the batch.
void BlockBuilder::attend(const Attention& whole, double needed_width) {
  const double cp = real(s_.plan.cp);
  Attention shape = whole;
  shape.batch /= cp;
  const double scale = 2 * shape.batch * real(model_.heads) / tp_ * needed_width;
  const Flops needed{scale * attended_pairs(shape)};
  const Flops unmasked{scale * shape.q_len *
                       (shape.window > 0 ? std::min(shape.window, shape.kv_len) : shape.kv_len)};
  const double key_width = shape.kv_heads * (shape.qk_dim + shape.v_dim);
  const Bytes inputs =
      shape.batch * shape.q_len * (shape.heads * shape.qk_dim + key_width) * value_;
  tape_.collective({"cp_keys",
                    Collective{CollectiveOp::all_gather,
                               whole.batch * whole.kv_len * key_width * value_, s_.groups.context},
                    Cause::context_parallel});
  if (s_.fusion.attention) {
    tape_.kernel({"attention", shape, std::nullopt, needed, unmasked}, inputs, false,
                 s_.overlap.context ? 2 * cp : 1);
    return;
  }
  const Bytes scores = shape.batch * shape.heads * shape.q_len * shape.kv_len * value_;
  tape_.kernel({"transpose", VectorOp{VectorKind::copy, shape.batch * shape.q_len,
                                      shape.heads * shape.v_dim, shape.dtype, shape.dtype}},
               inputs);
  for (const NamedKernel& part : unfused_attention(shape, s_.dropout())) {
    const auto* vector = std::get_if<VectorOp>(&part.kernel);
    if (vector != nullptr) {
      tape_.kernel({part.name, part.kernel},
                   scores * (vector->kind == VectorKind::dropout ? 1.5 : 1), true);
    } else {
      tape_.kernel({part.name, part.kernel, std::nullopt, needed / 2, unmasked / 2}, {}, true);
    }
  }
}

void BlockBuilder::attention() {
  const double size = real(model_.head_size());
  const double gate = model_.attention_gate ? 2 : 1;
  const double heads = shard(model_.heads);
  const double kv_heads =
      shard(model_.kv_head_count());  // Replicated where the ranks outnumber them.
  const double all_heads = real(model_.heads);
  project({"qkv", hidden_, (gate * all_heads + 2 * real(model_.kv_head_count())) * size, hidden_,
           (gate * heads + 2 * kv_heads) * size, Cut::columns});
  const double rotated = (heads + kv_heads) * size;
  if (model_.qk_norm) {
    hold(block_.dense, 2 * size, s_.precision.activations, trains_weights());
    vector("qk_norm", VectorKind::rmsnorm, tokens_, rotated, 1, true);
  }
  if (model_.rope) {
    vector("rope", VectorKind::rope, tokens_, rotated);
    // Unfused, the halves are swapped, scaled and added in kernels of their own.
    if (!s_.fusion.rope) {
      vector("rope_swap", VectorKind::copy, tokens_, rotated);
      vector("rope_sum", VectorKind::add, tokens_, rotated);
    }
  }
  const Attention shape{.heads = heads, .kv_heads = kv_heads, .qk_dim = size, .v_dim = size};
  if (!s_.training() && over(pass_.prefill, shape).causal) {
    tape_.forward_only(
        {"cache_write", cache_write(over({1, tokens_, tokens_}, shape), s_.precision.activations)});
  }
  for (const Sequences& sequences : {pass_.prefill, pass_.decode}) {
    if (sequences.count > 0) attend(over(sequences, shape), 2 * size);
  }
  if (model_.attention_gate) vector("attention_gate", VectorKind::swiglu, tokens_, heads * size, 2);
  project({"attention_out", all_heads * size, hidden_, heads * size, hidden_,
           parallel() ? Cut::none : Cut::rows, 0, !s_.training()});
}

void BlockBuilder::latent_attention() {
  const LatentAttention& latent = model_.latent;
  const double heads = shard(model_.heads);
  const double all_heads = real(model_.heads);
  const double key = real(latent.nope_dim + latent.rope_dim);
  const double expanded = real(latent.nope_dim + latent.v_dim);
  const double rank = real(latent.kv_rank);
  const double compressed = real(latent.q_rank + latent.kv_rank + latent.rope_dim);
  project({"latent_down", hidden_, compressed, hidden_, compressed, Cut::none, own_tokens_});
  hold(block_.dense, real(latent.q_rank + latent.kv_rank), s_.precision.activations,
       trains_weights());
  vector("latent_norm", VectorKind::rmsnorm, own_tokens_, compressed, 1, true);
  const double query_input = latent.q_rank > 0 ? real(latent.q_rank) : hidden_;
  project({"q_up", query_input, all_heads * key, query_input, heads * key, Cut::columns});
  // Decode applies the same matrix to queries and outputs instead, for the same FLOPs a token.
  project({"kv_up", rank, all_heads * expanded, rank, heads * expanded, Cut::columns});
  vector("rope", VectorKind::rope, tokens_,
         (heads + 1) * real(std::max<Count>(1, latent.rope_dim)));

  const Attention shape{.heads = heads};
  if (!s_.training()) {
    tape_.forward_only(
        {"cache_write",
         cache_write(ridgesim::latent_attention(latent, over({1, tokens_, tokens_}, shape), true),
                     s_.precision.activations)});
  }
  for (const bool absorbed : {false, true}) {
    const Sequences& sequences = absorbed ? pass_.decode : pass_.prefill;
    const Attention kernel = ridgesim::latent_attention(latent, over(sequences, shape), absorbed);
    if (sequences.count > 0) attend(kernel, kernel.qk_dim + kernel.v_dim);
  }
  const double value = real(latent.v_dim);
  project({"attention_out", all_heads * value, hidden_, heads * value, hidden_,
           parallel() ? Cut::none : Cut::rows, 0, !s_.training()});
}

void BlockBuilder::cross_attention() {
  const double size = real(model_.head_size());
  const double heads = shard(model_.heads);
  const double kv_heads = shard(model_.kv_head_count());
  const double width = real(model_.heads) * size;
  project({"cross_q", hidden_, width, hidden_, heads * size, Cut::columns});
  if (pass_.sources > 0) {
    project({"cross_kv", hidden_, 2 * real(model_.kv_head_count()) * size, hidden_,
             2 * kv_heads * size, Cut::columns,
             pass_.sources * pass_.source_len / real(s_.plan.cp)});
  } else {
    hold(block_.dense, hidden_ * 2 * kv_heads * size, s_.precision.weights, false);
  }
  for (const Sequences& sequences : {pass_.prefill, pass_.decode}) {
    Attention shape =
        over(sequences, {.heads = heads, .kv_heads = kv_heads, .qk_dim = size, .v_dim = size});
    shape.kv_len = pass_.source_len;
    shape.causal = false;
    shape.window = 0;
    if (sequences.count > 0) attend(shape, 2 * size);
  }
  project({"cross_out", width, hidden_, heads * size, hidden_, Cut::rows});
}

// Prefill scans in chunks, as products against the state and within the chunk. Decode reads and
// writes each sequence's whole state.
void BlockBuilder::recurrence() {
  const Recurrence& r = model_.recurrent;
  const double heads = shard(r.heads);
  const double inner = heads * real(r.head_dim);
  const double all_inner = real(r.heads * r.head_dim);
  const double convolved = inner + 2 * shard(r.groups) * real(r.state);
  project({"recurrent_in", hidden_,
           2 * all_inner + real(2 * r.groups * r.state + r.gates * r.heads), hidden_,
           inner + convolved + real(r.gates) * heads, Cut::columns});
  hold(block_.dense, convolved * real(r.conv), s_.precision.activations, trains_weights());
  vector("convolution", VectorKind::gelu, tokens_, convolved, 1);
  if (pass_.prefill.count > 0) {
    const double chunk = std::min(128.0, pass_.prefill.q_len);
    const DType wide = s_.precision.activations;
    const Product scan{
        .m = chunk,
        .n = real(r.head_dim),
        .k = 2 * real(r.state) + chunk,
        .batch = std::ceil(heads * pass_.prefill.tokens() / real(s_.plan.cp) / chunk),
        .dtype = wide,
        .weight_dtype = wide,
        .output_dtype = wide,
        .warm_input = true};
    const Flops needed{4 * pass_.prefill.tokens() / real(s_.plan.cp) * all_inner * real(r.state) /
                       tp_};
    tape_.kernel({"scan", scan, std::nullopt, needed, needed}, tokens_ * convolved * value_);
  }
  if (pass_.decode.count > 0) {
    tape_.kernel(
        {"state_update", VectorOp{VectorKind::scan, pass_.decode.count, inner * real(r.state),
                                  DType::fp32, DType::fp32, false, false}});
  }
  vector("recurrent_gate", VectorKind::swiglu, tokens_, inner, 2, true);
  project(
      {"recurrent_out", all_inner, hidden_, inner, hidden_, parallel() ? Cut::none : Cut::rows});
}

}  // namespace ridgesim
