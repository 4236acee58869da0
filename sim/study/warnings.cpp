#include "study/warnings.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace ridgesim {
namespace {

/// Keys that were changed from their defaults and do not apply to this job or model.
std::vector<std::string> idle_keys(const Workload& workload) {
  const Job& job = workload.job;
  const Job usual;
  const bool training = job.kind == JobKind::train;
  const bool dense = workload.model.experts == 0;
  std::vector<std::string> keys;
  const auto note = [&](bool applies, const char* key, auto member) {
    if (!applies && job.*member != usual.*member) keys.push_back(std::string("job.") + key);
  };
  note(training, "seq_len", &Job::seq_len);
  note(training, "tokens", &Job::tokens);
  note(training, "dropout", &Job::dropout);
  note(training, "lora_rank", &Job::lora_rank);
  note(training, "frozen_layers", &Job::frozen_layers);
  note(training, "checkpoint_interval", &Job::checkpoint_interval);
  note(!training, "input_len", &Job::input_len);
  note(!training && workload.model.architecture != Architecture::encoder, "output_len",
       &Job::output_len);
  note(!training, "max_batch_tokens", &Job::max_batch_tokens);
  note(!training, "kv_dtype", &Job::kv_dtype);
  note(!dense, "routing", &Job::routing);
  note(!dense, "expert_imbalance", &Job::expert_imbalance);
  return keys;
}

}  // namespace

std::vector<std::string> warnings_for(const Workload& workload, const Result& result) {
  const Model& model = workload.model;
  const Job& job = result.job;
  const Plan& plan = result.plan;
  std::vector<std::string> warnings;
  if (!model.note.empty()) warnings.push_back(model.name + ": " + model.note);
  if (const auto keys = idle_keys(workload); !keys.empty()) {
    warnings.push_back(
        fmt::format("no effect on this model with job.kind={}: {}", name(job.kind), join(keys)));
  }
  const Count length =
      job.kind == JobKind::train ? job.seq_len : job.input_len + job.output_len - 1;
  if (model.context > 0 && length > model.context) {
    warnings.push_back(
        fmt::format("sequences of {} tokens are longer than the {} that the model was built for",
                    length, model.context));
  }
  if (const Count idle = plan.dp - job.batch.value_or(1); idle > 0) {
    warnings.push_back(fmt::format("{} of the {} replicas are idle; raise job.batch or lower chips",
                                   idle, plan.dp));
  }
  if (model.heads % plan.tp != 0) {
    warnings.push_back(
        fmt::format("tp {} does not divide the {} heads, so they are padded; many stacks refuse "
                    "that, and another count of chips may be faster",
                    plan.tp, model.heads));
  }
  return warnings;
}

}  // namespace ridgesim
