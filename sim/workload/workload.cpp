#include "workload/workload.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "workload/front_end.hpp"

namespace ridgesim {
namespace {

void check_media(const Model& model, const Job& job) {
  if (job.images > 0 && !model.vision.exists())
    throw InputError("job.images",
                     "the model has no vision tower; leave this out, or describe model.vision");
  constexpr double speech_positions_a_second = 50;
  const double clip = real(model.speech.positions) / speech_positions_a_second;
  if (model.speech.bands > 0 && job.audio.value > clip)
    throw InputError("job.audio",
                     fmt::format("this model hears {:g} s at a time, and each clip is a sequence; "
                                 "leave this out, and count the clips in job.batch",
                                 clip));
  if (model.speech.bands == 0 && job.audio.positive() && !model.audio.exists())
    throw InputError("job.audio",
                     "the model has no audio tower; leave this out, or describe model.audio");
  const Job settled = with_media(job, model);
  constexpr Count longest = 100'000'000;
  if (settled.media_tokens > longest)
    throw InputError(job.images > 0 ? "job.images" : "job.audio",
                     fmt::format("would add more than {} tokens to a prompt; lower it", longest));
  if (job.trains() && settled.reads_text && settled.media_tokens > job.seq_len)
    throw InputError(
        "job.seq_len",
        fmt::format("must hold the {} tokens of a sequence's images and audio; raise it",
                    settled.media_tokens));
}

}  // namespace

void declare(const Fields& f, Workload& workload) {
  f.value("name", workload.name, "Name to show; by default the file's");
  f.value("description", workload.description, "One line for `list` and `show`");
  if (!workload.graph.given()) declare(f / "model", workload.model);
  declare(f / "graph", workload.graph);
  declare(f / "job", workload.job);
  if (!workload.graph.listed()) {
    declare(f / "plan", workload.plan);
    declare(f / "plan" / "place", workload.places);
  }
  const Fields published = f / "published";
  published.quantity("flops_per_chip", workload.published.flops_per_chip, 0, 1e9, "TFLOP/s",
                     "A published rate to print beside the result");
  published.choice("convention", workload.published.convention,
                   "Whether it counts attention as causal or unmasked");
  published.value("machine", workload.published.machine,
                  "The machine on which it was measured; it is shown only for that one, unchanged");
  published.value("source", workload.published.source, "Who published it");
}

void check(const Workload& workload) {
  const Job& job = workload.job;
  const CustomGraph& graph = workload.graph;
  if (graph.listed()) {
    if (graph.imported())
      throw InputError("graph.blocks", "cannot go with graph.operators; remove one or the other");
    if (job.kind != JobKind::infer)
      throw InputError("job.kind",
                       "a list of operators runs just as it is written; leave this out");
    check(graph);
    return;
  }
  if (graph.imported()) {
    if (job.kind == JobKind::serve)
      throw InputError("job.kind",
                       "an imported graph has fixed lengths and no cache, so it cannot be served; "
                       "give infer or train");
    if (job.lora_rank > 0 || job.frozen_layers > 0)
      throw InputError(job.lora_rank > 0 ? "job.lora_rank" : "job.frozen_layers",
                       "does not apply to an imported graph; add the adapters or clear "
                       "requires_grad in the model, and import it again");
    imported_graph(graph, {.training = job.kind == JobKind::train});
  } else {
    check(workload.model);
    check_media(workload.model, job);
  }
  if (job.kind == JobKind::serve) check(job.serving);
  if (job.serves() && job.serving.experts.chips > workload.model.experts)
    throw InputError("job.experts.chips",
                     fmt::format("is more than the model's {} routed experts; lower it",
                                 workload.model.experts));
  const DType weights = job.weight_dtype.value_or(DType::bf16);
  if (job.kind == JobKind::train && job.lora_rank == 0 && bits(weights) < 16 &&
      weights != job.dtype) {
    throw InputError(
        "job.weight_dtype",
        "weights quantised below job.dtype cannot be trained; set job.lora_rank or leave it out");
  }
  if (workload.job.sparse && workload.job.kind == JobKind::train) {
    throw InputError("job.sparse", "applies to inference only; leave it out");
  }
}

}  // namespace ridgesim
