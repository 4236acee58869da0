// The flags are those of NVIDIA/Megatron-LM's megatron/training/arguments.py.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "launch/servers.hpp"
#include "launch/training.hpp"
#include "workload/ranks.hpp"

namespace ridgesim {
namespace {

const std::map<std::string, std::string> recomputed_modules{
    {"attention", "core_attn"}, {"norm", "layernorm"}, {"activation", "moe_act"}};

void add_switches(ShellCommand& command,
                  std::initializer_list<std::pair<bool, const char*>> switches) {
  for (const auto& [wanted, flag] : switches) {
    if (wanted) command.raw(flag);
  }
}

/// Whether `add_shape` says all that there is to say about it.
bool is_plain_decoder(const Model& m) {
  Model plain{.name = m.name, .source = m.source, .note = m.note};
  const auto copy = [&](auto... members) { ((plain.*members = m.*members), ...); };
  using M = Model;
  copy(&M::layers, &M::hidden, &M::heads, &M::kv_heads, &M::head_dim, &M::ffn, &M::vocab, &M::mlp,
       &M::norm, &M::tied_embeddings, &M::rope, &M::positions, &M::context, &M::bias, &M::qkv_bias,
       &M::qk_norm, &M::window, &M::experts, &M::top_k, &M::expert_ffn, &M::shared_experts,
       &M::shared_ffn, &M::dense_layers, &M::latent, &M::prediction);
  // How a checkpoint is stored has no part in training.
  copy(&M::weight_dtype, &M::only_experts_quantised, &M::compute_dtype, &M::kv_dtype,
       &M::scale_bits, &M::stored);
  return plain == m;
}

void add_attention(ShellCommand& command, const Model& model) {
  if (const LatentAttention& latent = model.latent; latent.kv_rank > 0) {
    command.raw("--multi-latent-attention").flag("--kv-lora-rank", latent.kv_rank);
    if (latent.q_rank > 0) command.flag("--q-lora-rank", latent.q_rank);
    command.flag("--qk-head-dim", latent.nope_dim)
        .flag("--qk-pos-emb-head-dim", latent.rope_dim)
        .flag("--v-head-dim", latent.v_dim);
  } else {
    command.flag("--kv-channels", model.head_size());
    if (model.kv_head_count() != model.heads)
      command.raw("--group-query-attention").flag("--num-query-groups", model.kv_head_count());
  }
  if (model.window > 0) command.flag("--window-size", fmt::format("{},0", model.window - 1));
  add_switches(command, {{model.qk_norm || model.latent.kv_rank > 0, "--qk-layernorm"}});
}

void add_shape(ShellCommand& command, const Model& model, const Job& job) {
  command.flag("--num-layers", model.layers)
      .flag("--hidden-size", model.hidden)
      .flag("--ffn-hidden-size", model.ffn_width())
      .flag("--num-attention-heads", model.heads)
      .flag("--vocab-size", model.vocab)
      .flag("--max-position-embeddings", std::max(model.positions, job.seq_len))
      .flag("--position-embedding-type",
            model.rope ? "rope" : (model.positions > 0 ? "learned_absolute" : "none"))
      .flag("--normalization", model.norm == Norm::rmsnorm ? "RMSNorm" : "LayerNorm");
  add_attention(command, model);
  add_switches(command, {{model.mlp == Mlp::swiglu, "--swiglu"},
                         {!model.bias, "--disable-bias-linear"},
                         {model.qkv_bias, "--add-qkv-bias"},
                         {!model.tied_embeddings, "--untie-embeddings-and-output-weights"}});
  if (model.prediction.layers > 0) command.flag("--mtp-num-layers", model.prediction.layers);
  if (model.experts == 0) return;
  command.flag("--num-experts", model.experts)
      .flag("--moe-router-topk", model.top_k)
      .flag("--moe-ffn-hidden-size", model.expert_width());
  add_switches(command, {{model.top_k == 1, "--moe-router-pre-softmax"}});
  if (model.shared_experts > 0)
    command.flag("--moe-shared-expert-intermediate-size", model.shared_width());
  if (model.dense_layers > 0)
    command.flag("--moe-layer-freq", fmt::format("[0]*{}+[1]*{}", model.dense_layers,
                                                 model.layers - model.dense_layers));
}

void add_pipeline(ShellCommand& command, const Model& model, const Plan& plan) {
  command.flag("--pipeline-model-parallel-size", plan.pp);
  if (plan.pp == 1) return;
  const std::vector<Count> layers = chunk_layers(model.layers, plan);
  if (std::ranges::count(layers, layers.front()) == std::ssize(layers)) {
    if (plan.vpp > 1) command.flag("--num-layers-per-virtual-pipeline-stage", layers.front());
    return;
  }
  // E is the embedding, each t a layer, each m a prediction layer, and L the loss.
  std::vector<std::string> chunks;
  for (const Count count : layers) chunks.emplace_back(static_cast<std::size_t>(count), 't');
  const std::string predicting(static_cast<std::size_t>(model.prediction.layers), 'm');
  chunks.front().insert(0, "E");
  command.flag("--pipeline-model-parallel-layout", join(chunks, "|") + predicting + "L");
}

void add_sharding(ShellCommand& command, const Plan& plan) {
  if (plan.zero == 0) return;
  command.raw("--use-distributed-optimizer");
  if (plan.zero > 1)
    command.raw("--use-megatron-fsdp --ckpt-format fsdp_dtensor")
        .flag("--data-parallel-sharding-strategy",
              plan.zero == 2 ? "optim_grads" : "optim_grads_params");
  if (const Count copies = plan.dp * plan.cp / plan.fsdp_shard; copies > 1)
    command.flag("--num-distributed-optimizer-instances", copies);
}

void add_recompute(ShellCommand& command, const Plan& plan) {
  if (plan.recompute == Recompute::none) return;
  command.flag("--recompute-granularity", std::string(name(plan.recompute)));
  if (plan.recompute == Recompute::full) {
    command.flag("--recompute-method", plan.recompute_layers > 0 ? "block" : "uniform")
        .flag("--recompute-num-layers", std::max<Count>(plan.recompute_layers, 1));
  } else if (!plan.recompute_operators.empty()) {
    std::string modules = "--recompute-modules";
    for (const std::string& own : plan.recompute_operators.value())
      modules += " " + recomputed_modules.at(own);
    command.raw(modules);
  }
}

void add_plan(ShellCommand& command, const Model& model, const Plan& plan) {
  command.flag("--micro-batch-size", plan.micro_batch)
      .flag("--tensor-model-parallel-size", plan.tp)
      .flag("--context-parallel-size", plan.cp);
  if (plan.cp > 1 && plan.cp_method != ContextMethod::ring) command.flag("--cp-comm-type", "a2a");
  if (model.experts > 0)
    command.flag("--expert-model-parallel-size", plan.ep)
        .flag("--expert-tensor-parallel-size", plan.expert_tp);
  add_pipeline(command, model, plan);
  add_sharding(command, plan);
  add_recompute(command, plan);
  add_switches(command, {{plan.sequence_parallel, "--sequence-parallel"},
                         {plan.order.text() == "tp-cp-pp-dp", "--use-tp-pp-dp-mapping"}});
}

void add_types(ShellCommand& command, DType type) {
  using enum DType;
  if (type != bf16 && type != fp16 && type != fp8 && type != mxfp8 && type != nvfp4)
    throw InputError("job.dtype",
                     fmt::format("Megatron-LM has no flag for {}; use bf16, fp16, fp8, "
                                 "mxfp8 or nvfp4",
                                 name(type)));
  command.raw(type == fp16 ? "--fp16 --accumulate-allreduce-grads-in-fp32" : "--bf16");
  add_switches(command, {{type == fp8, "--fp8-format hybrid --fp8-recipe tensorwise"},
                         {type == mxfp8, "--fp8-format e4m3 --fp8-recipe mxfp8"},
                         {type == nvfp4, "--fp4-format e2m1"}});
}

/// The prediction counts on these, and Megatron leaves them off unless it is asked.
void add_habits(ShellCommand& command, const Scenario& scenario, const Plan& plan) {
  const Software& software = scenario.machine.software;
  const bool experts = scenario.workload.model.experts > 0;
  add_switches(command,
               {{!scenario.workload.job.dropout.value_or(software.dropout),
                 "--attention-dropout 0 --hidden-dropout 0"},
                {software.overlap.data, "--overlap-grad-reduce"},
                {software.overlap.data && plan.zero > 0, "--overlap-param-gather"},
                {software.overlap.tensor && plan.sequence_parallel, "--tp-comm-overlap"},
                {software.overlap.expert && plan.ep > 1, "--overlap-moe-expert-parallel-comm"},
                {software.fusion.loss, "--cross-entropy-loss-fusion"},
                {experts, "--moe-grouped-gemm --moe-permute-fusion"},
                {experts && plan.ep > 1, "--moe-token-dispatcher-type flex --moe-enable-deepep"},
                {experts && plan.ep == 1, "--moe-token-dispatcher-type alltoall"}});
}

}  // namespace

std::optional<std::string> megatron_objection(const Model& model, const Plan& plan) {
  if (model.window > 0 && plan.cp > 1 && plan.cp_method == ContextMethod::ring)
    return "a sliding window needs plan.cp_method=all-to-all there";
  if (plan.pp > 1 && plan.schedule > Schedule::interleaved)
    return fmt::format("it has no {} schedule", name(plan.schedule));
  if (plan.pp > 1 && plan.zero > 1) return "it shards only the optimizer of a pipeline";
  if (plan.order.text() != "tp-cp-dp-pp" && plan.order.text() != "tp-cp-pp-dp")
    return "it places ranks only as tp-cp-dp-pp or tp-cp-pp-dp";
  const bool known = std::ranges::all_of(plan.recompute_operators.value(), [](const auto& own) {
    return recomputed_modules.contains(own);
  });
  if (plan.recompute == Recompute::selective && (!known || plan.recompute_layers > 0))
    return "its selective recompute is of attention, norm or activation, in every layer";
  return std::nullopt;
}

std::string megatron_command(const Scenario& scenario, const Result& result) {
  const Model& model = scenario.workload.model;
  if (!is_plain_decoder(model))
    throw InputError("model",
                     "has parts that the Megatron-LM flags known here cannot describe; leave out "
                     "--emit, and set the plan in a launch of your own");
  Count on_a_host = std::min(chips_on_a_host(scenario.machine), result.chips);
  // Hosts that are not full must be equal, and must not cut a tensor-parallel group.
  if (const Count tp = result.plan.tp; result.chips % on_a_host != 0) {
    while (result.chips % on_a_host != 0 || (on_a_host % tp != 0 && tp % on_a_host != 0))
      --on_a_host;
  }
  // Megatron asserts this setting before Blackwell, and its opposite under FSDP.
  const bool ordered = result.plan.tp * result.plan.cp > 1 && result.plan.zero < 2;
  ShellCommand command(fmt::format("{}torchrun --nnodes {} --nproc_per_node {}",
                                   ordered ? "export CUDA_DEVICE_MAX_CONNECTIONS=1\n" : "",
                                   result.chips / on_a_host, on_a_host));
  add_switches(command, {{result.chips > on_a_host,
                          R"(--rdzv_backend c10d --rdzv_endpoint "$MASTER_ADDR:29500")"}});
  command.raw("pretrain_gpt.py");
  add_shape(command, model, result.job);
  command.flag("--seq-length", result.job.seq_len)
      .flag("--global-batch-size", result.job.batch.value_or(1));
  add_plan(command, model, result.plan);
  add_types(command, result.precision.compute);
  add_habits(command, scenario, result.plan);
  return command.text();
}

}  // namespace ridgesim
