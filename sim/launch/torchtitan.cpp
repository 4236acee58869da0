// The keys are those of pytorch/torchtitan's config/job_config.py.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "launch/training.hpp"
#include "workload/ranks.hpp"

namespace ridgesim {
namespace {

/// torchtitan takes a model by name. Each row has that name, its flavor, and the preset's name.
constexpr auto flavors = std::to_array<std::array<std::string_view, 3>>({
    {"llama3", "8B", "llama-3.1-8b"},
    {"llama3", "70B", "llama-3.1-70b"},
    {"llama3", "70B", "llama-3.3-70b"},
    {"llama3", "405B", "llama-3.1-405b"},
    {"qwen3", "8B", "qwen3-8b"},
    {"qwen3", "32B", "qwen3-32b"},
    {"qwen3", "30B-A3B", "qwen3-30b-a3b"},
    {"qwen3", "235B-A22B", "qwen3-235b-a22b"},
    {"deepseek_v3", "671B", "deepseek-v3"},
    {"gpt_oss", "20b", "gpt-oss-20b"},
    {"gpt_oss", "120b", "gpt-oss-120b"},
});

std::string model_section(const Model& model, DType type) {
  if (type != DType::bf16 && type != DType::fp8)
    throw InputError("job.dtype",
                     "is written for torchtitan only as bf16 or fp8; use one of those");
  const auto* known = std::ranges::find(flavors, model.name, [](auto& own) { return own[2]; });
  return (known != flavors.end()
              ? fmt::format("[model]\nname = \"{}\"\nflavor = \"{}\"\n", (*known)[0], (*known)[1])
              : "[model]\n# torchtitan has no flavor for this model. Add one, and name it here.\n"
                "name = \"custom\"\nflavor = \"custom\"\n") +
         (type == DType::fp8
              ? fmt::format("converters = [\"quantize.linear.float8\"{}]\n",
                            model.experts > 0 ? ", \"quantize.grouped_mm.float8\"" : "")
              : "");
}

std::string pipeline_keys(const Model& model, const Plan& plan) {
  const bool looped = plan.vpp > 1;
  const char* schedule = looped ? "Interleaved1F1B" : "1F1B";
  if (plan.schedule == Schedule::gpipe) schedule = looped ? "LoopedBFS" : "GPipe";
  if (plan.schedule == Schedule::zero_bubble) schedule = "InterleavedZeroBubble";
  std::vector<std::vector<std::string>> parts;
  Count layer = 0;
  for (const Count count : chunk_layers(model.layers, plan)) {
    std::vector<std::string>& part = parts.emplace_back();
    if (parts.size() == 1) part.emplace_back("tok_embeddings");
    for (const Count end = layer + count; layer < end; ++layer)
      part.push_back(fmt::format("layers.{}", layer));
  }
  parts.back().insert(parts.back().end(), {"norm", "output"});
  std::string text = fmt::format(
      "pipeline_parallel_schedule = \"{}\"\npipeline_parallel_microbatch_size = {}\n"
      "module_fqns_per_model_part = [\n",
      schedule, plan.micro_batch);
  for (const auto& part : parts) text += fmt::format("  [\"{}\"],\n", join(part, "\", \""));
  return text + "]\n";
}

std::string parallelism_section(const Scenario& scenario, const Plan& plan) {
  const Model& model = scenario.workload.model;
  const Count shard = plan.zero == 0 ? 1 : plan.fsdp_shard / plan.cp;
  std::string text = fmt::format(
      "[parallelism]\ndata_parallel_replicate_degree = {}\ndata_parallel_shard_degree = {}\n"
      "fsdp_reshard_after_forward = \"{}\"\ntensor_parallel_degree = {}\n"
      "context_parallel_degree = {}\npipeline_parallel_degree = {}\n",
      plan.dp / shard, shard, plan.zero == 3 ? "always" : "never", plan.tp, plan.cp, plan.pp);
  if (plan.tp > 1 && scenario.machine.software.overlap.tensor)
    text += "enable_async_tensor_parallel = true\n";
  if (plan.cp > 1) text += "context_parallel_rotate_method = \"alltoall\"\n";
  if (plan.ep > 1)
    text += fmt::format("expert_parallel_degree = {}\nexpert_tensor_parallel_degree = {}\n",
                        plan.ep, plan.expert_tp);
  return text + (plan.pp > 1 ? pipeline_keys(model, plan) : "");
}

}  // namespace

std::optional<std::string> torchtitan_objection(const Model& model, const Plan& plan) {
  if (plan.cp > 1 && (model.latent.kv_rank > 0 || model.window > 0))
    return "it runs this attention with FlexAttention, which has no context parallelism there";
  const bool sharded = plan.zero > 1 && plan.fsdp_shard > 1 && plan.fsdp_shard % plan.cp == 0;
  if (!sharded && (plan.zero > 0 || plan.cp > 1))
    return "it shards with FSDP (plan.zero of 2 or 3) over the context ranks and more, or not at "
           "all";
  if (plan.zero == 0 && plan.dp > 1 && plan.tp * plan.pp * plan.ep > 1)
    return "its plain data parallelism joins no other kind";
  if (plan.sequence_parallel != (plan.tp > 1)) return "its tensor ranks always split the sequence";
  if (plan.ep > 1 && plan.expert_tp != 1 && plan.expert_tp != plan.tp)
    return "it splits an expert over all the tensor ranks, or none";
  if (plan.pp > 1 && (plan.schedule == Schedule::dual_pipe ||
                      (plan.schedule == Schedule::zero_bubble && plan.vpp == 1)))
    return "it has no such schedule with these chunks";
  if (plan.order.text() != "tp-cp-dp-pp") return "it places ranks only as tp-cp-dp-pp";
  if (plan.cp > 1 && plan.cp_method != ContextMethod::ring) return "its keys travel only in a ring";
  if (plan.recompute_layers > 0 || !plan.recompute_operators.empty())
    return "it recomputes by a policy of its own, and not by a list";
  return std::nullopt;
}

std::string torchtitan_config(const Scenario& scenario, const Result& result) {
  const Plan& plan = result.plan;
  const Count batch = result.job.batch.value_or(1);
  return fmt::format(
      "{}\n[training]\nseq_len = {}\nlocal_batch_size = {}\nglobal_batch_size = {}\n\n{}\n"
      "[activation_checkpoint]\nmode = \"{}\"\n{}\n[compile]\nenable = {}\n",
      model_section(scenario.workload.model, result.precision.compute), result.job.seq_len,
      plan.pp > 1 ? batch / plan.dp : plan.micro_batch, batch, parallelism_section(scenario, plan),
      name(plan.recompute),
      plan.recompute == Recompute::selective ? "selective_ac_option = \"op\"\n" : "",
      scenario.machine.software.fusion.elementwise);
}

}  // namespace ridgesim
