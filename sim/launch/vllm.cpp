// The flags are those of vLLM 0.36.0, in engine/arg_utils.py and config/.

#include <fmt/format.h>

#include "launch/servers.hpp"

namespace ridgesim {
namespace {

void add_vllm_plan(ShellCommand& command, const LaunchPlan& launch, const Servers& servers) {
  const Plan& plan = servers.plan;
  if (plan.ep > 1 && plan.ep != servers.stage_ranks())
    throw InputError(
        "plan.ep",
        "vLLM spreads the experts over all of an engine's ranks or over none; use software=vllm");
  command.flag("--tensor-parallel-size", plan.tp);
  if (plan.pp > 1) command.flag("--pipeline-parallel-size", plan.pp);
  if (plan.dp > 1) command.flag("--data-parallel-size", plan.dp);
  if (plan.ep > 1) command.raw("--enable-expert-parallel");
  // The low-latency kernels take few tokens a pass, and the others cannot be captured in a graph.
  const bool halves =
      exchanges_tokens(plan) && launch.job.serving.two_batch_overlap && plan.pp == 1;
  if (halves || (exchanges_tokens(plan) && servers.work != Servers::Work::both))
    command.flag("--all2all-backend", servers.work == Servers::Work::decode
                                          ? "deepep_low_latency"
                                          : "deepep_high_throughput");
  if (halves) command.raw("--enable-dbo");
  if (servers.redundant_experts > 0)
    command.raw("--enable-eplb")
        .flag("--eplb-config",
              fmt::format(R"({{"num_redundant_experts":{}}})", servers.redundant_experts));
  if (servers.hosts > 1)
    command.flag("--nnodes", servers.hosts)
        .raw(R"(--node-rank "$NODE_RANK" --master-addr "$FIRST_HOST")");
}

std::string vllm_server(const LaunchPlan& launch, const Servers& servers) {
  const ServingJob& job = launch.job.serving;
  ShellCommand command("vllm serve " + shell_word(launch.checkpoint));
  add_vllm_plan(command, launch, servers);
  command.flag("--max-num-seqs", std::min(job.max_sequences, launch.pass_tokens(servers)))
      .flag("--max-num-batched-tokens", launch.pass_tokens(servers))
      .flag("--max-model-len", launch.longest);
  if (launch.batching.cache_share == 0)
    command.flag("--gpu-memory-utilization", fmt::format("{}", launch.batching.memory_share));
  if (!launch.batching.chunked_prefill) command.raw("--no-enable-chunked-prefill");
  if (launch.casts_to_fp8) command.flag("--quantization", "fp8_per_tensor");
  if (launch.narrow_cache) command.flag("--kv-cache-dtype", "fp8");
  if (job.stream_tokens > 1) command.flag("--stream-interval", job.stream_tokens);
  if (servers.spill.positive())
    command.flag("--kv-offloading-size",
                 std::llround(std::ceil(servers.spill.value * real(servers.plan.tp) / 0x1p30)));
  if (job.draft.tokens > 0) {
    const char* method =
        launch.model.prediction.layers > 0 ? R"("mtp")" : R"("draft_model","model":"DRAFT_MODEL")";
    command.flag(
        "--speculative-config",
        fmt::format(R"({{"method":{},"num_speculative_tokens":{}}})", method, job.draft.tokens));
  }
  if (servers.work != Servers::Work::both) {
    command.flag("--kv-transfer-config",
                 fmt::format(R"({{"kv_connector":"NixlConnector","kv_role":"kv_{}"}})",
                             servers.work == Servers::Work::prefill ? "producer" : "consumer"));
  }
  const std::string hosts = servers.hosts > 1 ? shell_comment(
                                                    "Run this on each of them, with NODE_RANK from "
                                                    "0, and add --headless on all but the first.")
                                              : "";
  return heading_of(servers) + hosts +
         command.raw(fmt::format(R"(--port "${{PORT:-{}}}")", servers.port)).text();
}

}  // namespace

std::string vllm_commands(const LaunchPlan& launch) {
  std::string text = shell_comment("The flags are those of vLLM 0.36.");
  for (const Servers& servers : launch.pools) text += vllm_server(launch, servers);
  if (launch.pools.size() == 1) return text;
  return text + "\n" +
         shell_comment(
             "Give each server its own VLLM_NIXL_SIDE_CHANNEL_HOST and "
             "VLLM_NIXL_SIDE_CHANNEL_PORT. Then start a proxy. "
             "This one is in vLLM's repository, and each variable lists one word for each "
             "server.") +
         ShellCommand(
             "python tests/v1/kv_connector/nixl_integration/toy_proxy_server.py --port 8000")
             .raw("--prefiller-hosts $PREFILL_HOSTS --prefiller-ports $PREFILL_PORTS")
             .raw("--decoder-hosts $DECODE_HOSTS --decoder-ports $DECODE_PORTS")
             .text();
}

}  // namespace ridgesim
