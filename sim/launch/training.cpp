#include "launch/training.hpp"

#include <fmt/format.h>

#include "base/format.hpp"
#include "launch/servers.hpp"

namespace ridgesim {

std::optional<std::string> objection_to(TrainingStack stack, const Model& model, const Plan& plan) {
  if (model.heads % plan.tp != 0 || model.kv_head_count() % plan.tp != 0)
    return "it needs plan.tp to divide the query heads and the key heads";
  return stack == TrainingStack::megatron ? megatron_objection(model, plan)
                                          : torchtitan_objection(model, plan);
}

std::string training_launch(TrainingStack stack, const Scenario& scenario, const Result& result) {
  const Job& job = result.job;
  if (job.lora_rank > 0 || job.frozen_layers > 0 || job.optimizer != Optimizer::adam)
    throw InputError("emit",
                     "writes only full training with Adam; leave out job.lora_rank, "
                     "job.frozen_layers and job.optimizer");
  const std::string heading = shell_comment(fmt::format(
      "{} on {} of {}. ridgesim predicts {} a step, which is {} MFU. Add the data, the tokenizer, "
      "the learning rate and the checkpoints, and start it on each host.",
      result.workload, counted(result.chips, "chip"), result.machine, pretty(result.time),
      percent(result.mfu())));
  const bool exposed = !scenario.machine.software.overlap.data && result.plan.dp > 1;
  const std::string advice = exposed ? shell_comment(
                                           "The software does not overlap the "
                                           "gradients' reduction, so neither does this. "
                                           "Try software.overlap.data=true.")
                                     : "";
  return heading + advice +
         (stack == TrainingStack::megatron ? megatron_command(scenario, result)
                                           : torchtitan_config(scenario, result));
}

}  // namespace ridgesim
