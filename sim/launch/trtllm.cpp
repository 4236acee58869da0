// The flags and keys are those of TensorRT-LLM's main branch in 2026, in commands/serve.py and
// llmapi/llm_args.py.

#include <fmt/format.h>

#include "launch/servers.hpp"

namespace ridgesim {
namespace {

/// What has no flag goes in a file of options.
std::string trtllm_options(const LaunchPlan& launch, const Servers& servers) {
  const ServingJob& job = launch.job.serving;
  std::string yaml;
  if (servers.plan.dp > 1) yaml += "enable_attention_dp: true\n";
  if (servers.work != Servers::Work::prefill)
    yaml += fmt::format("cuda_graph_config: {{enable_padding: true, max_batch_size: {}}}\n",
                        job.max_sequences);
  if (job.stream_tokens > 1) yaml += fmt::format("stream_interval: {}\n", job.stream_tokens);
  if (servers.spill.positive())
    yaml += fmt::format("kv_cache_config: {{host_cache_size: {:.0f}}}\n", servers.spill.value);
  if (servers.redundant_experts > 0)
    yaml +=
        fmt::format("moe_config: {{load_balancer: {{num_slots: {}, layer_updates_per_iter: 1}}}}\n",
                    launch.model.experts + servers.redundant_experts);
  if (job.draft.tokens > 0)
    yaml += fmt::format(
        "speculative_config: {{decoding_type: {}, max_draft_len: {}}}\n",
        launch.model.prediction.layers > 0 ? "MTP" : "Draft_Target, speculative_model: DRAFT_MODEL",
        job.draft.tokens);
  if (servers.work != Servers::Work::both) yaml += "cache_transceiver_config: {backend: NIXL}\n";
  return yaml;
}

std::string trtllm_server(const LaunchPlan& launch, const Servers& servers) {
  using enum Servers::Work;
  const Plan& plan = servers.plan;
  if (plan.dp > 1 && plan.tp > 1)
    throw InputError("plan.tp",
                     "TensorRT-LLM gives each rank its own requests where replicas share experts; "
                     "use software=trtllm");
  const std::string file = servers.work == both
                               ? "server.yaml"
                               : (servers.work == prefill ? "prefill.yaml" : "decode.yaml");
  const std::string across_hosts =
      servers.hosts > 1 ? fmt::format("srun -N {} -n {} --mpi=pmix trtllm-llmapi-launch ",
                                      servers.hosts, servers.stage_ranks() * plan.pp)
                        : "";
  ShellCommand command(across_hosts + "trtllm-serve " + shell_word(launch.checkpoint));
  command.flag("--tp_size", servers.stage_ranks());
  if (plan.pp > 1) command.flag("--pp_size", plan.pp);
  if (launch.model.experts > 0) command.flag("--ep_size", plan.ep);
  // Where prompts are not cut into chunks, a pass must have room for the longest.
  const bool whole_prompts = !launch.batching.chunked_prefill && servers.work != decode;
  command.flag("--max_batch_size", launch.job.serving.max_sequences)
      .flag("--max_num_tokens",
            std::max(launch.pass_tokens(servers), whole_prompts ? launch.longest : 0))
      .flag("--max_seq_len", launch.longest);
  if (launch.batching.chunked_prefill) command.raw("--enable_chunked_prefill");
  if (launch.batching.cache_share > 0)
    command.flag("--free_gpu_memory_fraction", fmt::format("{}", launch.batching.cache_share));
  if (launch.narrow_cache) command.flag("--kv_cache_dtype", "fp8");
  command.flag("--config", file)
      .raw(fmt::format(R"(--host 0.0.0.0 --port "${{PORT:-{}}}")", servers.port));
  return fmt::format("{}cat > {} <<'END'\n{}END\n{}", heading_of(servers), file,
                     trtllm_options(launch, servers), command.text());
}

}  // namespace

std::string trtllm_commands(const LaunchPlan& launch) {
  std::string text = shell_comment(
      "The flags are those of TensorRT-LLM in 2026, which runs only on NVIDIA's GPUs.");
  for (const Servers& servers : launch.pools) text += trtllm_server(launch, servers);
  if (launch.pools.size() == 1) return text;
  return text + "\n" +
         shell_comment(
             "Then start the router. Each variable lists its pool's servers as HOST:PORT, with "
             "commas between them.") +
         fmt::format(
             "cat > router.yaml <<END\nhostname: 0.0.0.0\nport: 8000\nbackend: pytorch\n"
             "context_servers:\n  num_instances: {}\n  urls: [$PREFILL_SERVERS]\n"
             "generation_servers:\n  num_instances: {}\n  urls: [$DECODE_SERVERS]\nEND\n"
             "trtllm-serve disaggregated -c router.yaml\n",
             launch.pools.front().copies, launch.pools.back().copies);
}

}  // namespace ridgesim
