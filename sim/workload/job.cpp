#include "workload/job.hpp"

namespace ridgesim {

void declare(const Fields& f, Job& job) {
  constexpr double longest = 1e8;
  f.choice("kind", job.kind,
           "A training step, a static inference batch, or serving with continuous batching");
  f.number("batch", job.batch, 1, 1e8,
           "Sequences or clients in the whole system; auto is 1 for inference, 64 for serving, and "
           "for training 512 or one a chip, and for an imported graph its example on each replica");
  f.choice("dtype", job.dtype,
           "What products compute in; auto is the checkpoint's types, or the chip's 16-bit one");
  f.choice("weight_dtype", job.weight_dtype,
           "What weights are stored in; auto is the checkpoint's type or job.dtype");
  f.choice("kv_dtype", job.kv_dtype,
           "What the cache is stored in; auto is the checkpoint's type, or 16 bits");
  f.choice("head_dtype", job.head_dtype,
           "What the embedding and head are stored in; auto is job.weight_dtype, or 16 bits in "
           "training");
  f.value("sparse", job.sparse, "Inference: the weights are pruned 2:4");
  f.choice("routing", job.routing,
           "Tokens choose experts at random, or are forced to spread evenly");
  f.number("expert_imbalance", job.expert_imbalance, 1, 1e3,
           "Load of the busiest expert-parallel rank over the mean");
  f.number("seq_len", job.seq_len, 1, longest, "Training: tokens in a sequence");
  f.number("tokens", job.tokens, 0, 1e18,
           "Training: tokens in the whole run, for its days and chip-hours");
  f.value("dropout", job.dropout,
          "Training: dropout on attention and the residual branches; auto is the software's habit");
  f.choice("optimizer", job.optimizer,
           "Training: muon updates the layers' matrices, and leaves the other weights to adam");
  f.number("lora_rank", job.lora_rank, 0, 65536,
           "Training: freeze the weights and train adapters of this rank on every projection");
  f.number("frozen_layers", job.frozen_layers, 0, 1e4,
           "Training: the embedding and this many lowest layers get no backward pass");
  f.quantity("checkpoint_interval", job.checkpoint_interval, 0, 1e6, "min",
             "Training: work between checkpoints; 0 for the best interval");
  f.number("input_len", job.input_len, 1, longest, "Inference: tokens of text in a prompt");
  f.number("output_len", job.output_len, 1, longest, "Inference: tokens generated, with the first");
  f.number("images", job.images, 0, 1e4,
           "Images in each prompt or training sequence, for a model with a vision tower");
  f.number("image_width", job.image_width, 1, 1e5, "Their width in pixels");
  f.number("image_height", job.image_height, 1, 1e5, "Their height in pixels");
  f.quantity("audio", job.audio, 0, 1e5, "s",
             "Audio in each prompt or training sequence, for a model with an audio tower");
  f.number(
      "max_batch_tokens", job.max_batch_tokens, 0, longest,
      "Inference: most prompt tokens in one pass of a replica, though a static batch never cuts a "
      "prompt; 0 for 8,192, or in serving for the stack's default on this chip");
  f.number("steps", job.steps, 1, 1e6,
           "Inference of a graph: times that it runs in turn, as a diffusion model's steps do");
  declare(f, job.serving);
}

}  // namespace ridgesim
