// The flags are those of SGLang 1.0.1, in srt/arg_groups/. Its limits on a batch are totals, which
// it divides among the replicas that share experts.

#include <fmt/format.h>

#include "launch/servers.hpp"

namespace ridgesim {
namespace {

void add_sglang_plan(ShellCommand& command, const LaunchPlan& launch, const Servers& servers) {
  const Plan& plan = servers.plan;
  command.flag("--tp-size", servers.stage_ranks());
  if (plan.pp > 1) command.flag("--pp-size", plan.pp);
  if (plan.dp > 1) command.flag("--attn-dp-size", plan.dp).raw("--enable-dp-lm-head");
  if (plan.dp > 1 && plan.tp == 1) command.flag("--moe-dense-tp-size", 1);
  if (plan.ep > 1) command.flag("--ep-size", plan.ep);
  if (exchanges_tokens(plan) && plan.ep == servers.stage_ranks()) {
    command.flag("--moe-a2a-backend", "deepep");
    if (launch.job.serving.two_batch_overlap && plan.pp == 1)
      command.raw("--enable-two-batch-overlap");
  }
  if (servers.redundant_experts > 0)
    command.raw("--enable-eplb").flag("--ep-num-redundant-experts", servers.redundant_experts);
  if (servers.hosts > 1)
    command.flag("--nnodes", servers.hosts)
        .raw(R"(--node-rank "$NODE_RANK" --dist-init-addr "$FIRST_HOST:5000")");
}

std::string sglang_server(const LaunchPlan& launch, const Servers& servers) {
  const ServingJob& job = launch.job.serving;
  const Count replicas = servers.plan.dp;
  // DeepEP's buffers for decoding hold only 128 tokens from a rank unless it is told otherwise.
  const std::string buffers =
      exchanges_tokens(servers.plan) && servers.work != Servers::Work::prefill
          ? fmt::format("export SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK={}\n",
                        std::max<Count>(128, launch.decoded_tokens()))
          : "";
  ShellCommand command(buffers + "sglang serve --model-path " + shell_word(launch.checkpoint));
  add_sglang_plan(command, launch, servers);
  command.flag("--max-running-requests", job.max_sequences * replicas)
      .flag("--chunked-prefill-size",
            launch.batching.chunked_prefill ? launch.job.max_batch_tokens * replicas : -1)
      .flag("--max-prefill-tokens", launch.job.max_batch_tokens)
      .flag("--context-length", launch.longest);
  if (launch.batching.mixes_prompts && servers.work == Servers::Work::both)
    command.raw("--enable-mixed-chunk");
  if (launch.casts_to_fp8) command.flag("--quantization", "fp8");
  if (launch.narrow_cache) command.flag("--kv-cache-dtype", "fp8_e4m3");
  if (job.stream_tokens > 1) command.flag("--stream-interval", job.stream_tokens);
  if (servers.spill.positive())
    command.raw("--enable-hierarchical-cache")
        .flag("--hicache-size", std::llround(std::ceil(servers.spill.value / 1e9)));
  if (job.draft.tokens > 0) {
    const bool own_layers = launch.model.prediction.layers > 0;
    command.flag("--speculative-algorithm", own_layers ? "NEXTN" : "STANDALONE");
    if (!own_layers) command.flag("--speculative-draft-model-path", "DRAFT_MODEL");
    command.flag("--speculative-num-steps", job.draft.tokens)
        .flag("--speculative-eagle-topk", 1)
        .flag("--speculative-num-draft-tokens", job.draft.tokens + 1);
  }
  if (servers.work != Servers::Work::both)
    command.flag("--disaggregation-mode",
                 servers.work == Servers::Work::prefill ? "prefill" : "decode");
  std::string notes =
      servers.hosts > 1 ? shell_comment("Run this on each of them, with NODE_RANK from 0.") : "";
  if (replicas > 1)
    notes += shell_comment(
        "Before SGLang 1.0, write --enable-dp-attention --dp-size in the place of --attn-dp-size.");
  return heading_of(servers) + notes +
         command.raw(fmt::format(R"(--host 0.0.0.0 --port "${{PORT:-{}}}")", servers.port)).text();
}

}  // namespace

std::string sglang_commands(const LaunchPlan& launch) {
  std::string text = shell_comment("The flags are those of SGLang 1.0.");
  for (const Servers& servers : launch.pools) text += sglang_server(launch, servers);
  if (launch.pools.size() == 1) return text;
  return text + "\n" +
         shell_comment(
             "Then start the router. SERVER_URLS lists every server of both pools, with spaces "
             "between them.") +
         ShellCommand("sgl-router --model-id " + shell_word(launch.checkpoint))
             .raw("--worker-urls $SERVER_URLS")
             .flag("--port", 8000)
             .text();
}

}  // namespace ridgesim
