#include "study/model_notes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "execute/simulator.hpp"

namespace ridgesim {
namespace {

void note_types(const Chip& chip, const Model& model, const Job& job,
                std::vector<std::string>& notes) {
  const CheckpointUse use = checkpoint_use(model, job);
  if (job.trains() && job.lora_rank == 0 && model.quantised())
    notes.emplace_back("the checkpoint is quantised, but training keeps its weights in 16 bits");
  if (!use.compute) return;
  const OfferedTypes offered = offered_types(chip);
  std::vector<DType> wanted = checkpoint_computes(model);
  // Integer weights are widened on every chip.
  if (const DType type = model.weight_dtype.value_or(DType::int4);
      type != DType::int4 && type != DType::int8 && std::ranges::count(wanted, type) == 0)
    wanted.push_back(type);
  std::vector<std::string_view> lacking;
  for (const DType type : wanted) {
    if (!offered.runs(type)) lacking.push_back(name(type));
  }
  if (!lacking.empty())
    notes.push_back(fmt::format(
        "{} cannot compute in the checkpoint's {}, so the weights keep their size in memory and "
        "are "
        "widened to {} for each product",
        chip.name, join(lacking, " or "), name(settle_precision(model, job, offered).compute)));
}

}  // namespace

void add_model_notes(const Scenario& scenario, const Plan& plan, std::vector<std::string>& notes) {
  const Model& model = scenario.workload.model;
  const Job& job = scenario.workload.job;
  note_types(scenario.machine.chip, model, job, notes);
  if (model.vision.exists() && job.images == 0)
    notes.emplace_back("the vision tower is left out, as the job has no images; set job.images");
  if (model.audio.exists() && !job.audio.positive())
    notes.emplace_back("the audio tower is left out, as the job has no audio; set job.audio");
  if (model.prediction.layers > 0 && model.generates() && job.serves() &&
      job.serving.draft.tokens == 0)
    notes.emplace_back(
        "the prediction layers are left out; set job.draft.tokens to draft with them");
  if (model.prediction.layers > 0 && model.generates() && job.trains())
    notes.emplace_back(
        "the prediction layers are trained too; model.prediction.layers=0 leaves them out");
  if (plan.pp > 1 && !model.by_layer[LayerKey::shares_cache].empty())
    notes.emplace_back(
        "a cache that is shared between stages is neither copied nor sent; keep its layers on one "
        "stage with plan.layers");
}

}  // namespace ridgesim
