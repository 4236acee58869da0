#include "machine/software.hpp"

namespace ridgesim {
namespace {

void declare(const Fields& f, Launch& launch) {
  f.quantity("graph_gap", launch.graph_gap, 0, 5, "us",
             "Idle time between kernels of a replayed graph")
      .calibrated();
  f.quantity("stream_gap", launch.stream_gap, 0, 10, "us",
             "Idle time between kernels launched back to back")
      .calibrated();
  f.quantity("dispatch", launch.dispatch, 0, 150, "us",
             "Host time to issue one operator outside a graph")
      .calibrated();
  for (const VectorKind kind : {VectorKind::gelu, VectorKind::layernorm, VectorKind::softmax}) {
    (f / "extra_dispatch")
        .quantity(name(kind), launch.extra_dispatch[kind], 0, 50, "us",
                  "Further host time for this operator's checks and allocations")
        .calibrated();
  }
  f.quantity("expert_dispatch", launch.expert_dispatch, 0, 100, "us",
             "Further host time for each expert of a grouped product")
      .calibrated();
  f.quantity("module_dispatch", launch.module_dispatch, 0, 1000, "us",
             "Further host time, in the framework's own code, for each product, attention and "
             "exchange of tokens or keys in a transformer layer")
      .calibrated();
  f.choice("capture", launch.capture, "Which passes replay a captured graph");
  f.number("captured_tokens", launch.captured_tokens, 0, 1e6,
           "Where decode is captured, so is a pass with prompts of up to this many tokens");
  f.quantity("expert_sync", launch.expert_sync, 0, 4000, "us",
             "The host waits for each layer's expert loads, and takes this long to act on them; 0 "
             "if it never waits")
      .calibrated();
}

void declare(const Fields& f, Host& host) {
  f.quantity("step", host.step, 0, 200, "ms", "Host time for each training step or inference pass")
      .calibrated();
  f.quantity("sequence", host.sequence, 0, 500, "us",
             "Host time for each sequence in an inference pass")
      .calibrated();

  f.value("overlapped", host.overlapped,
          "The host prepares the next inference pass while the device runs this one");
  f.number(
       "serial_share", host.serial_share, 0, 1,
       "Share of an overlapped host's work that needs the last pass's tokens, and so still shows")
      .calibrated();
  f.quantity("request", host.request, 0, 20, "ms",
             "Serving: time for which each request holds a replica's front end")
      .calibrated();
  f.quantity("prompt_token", host.prompt_token, 0, 20, "us",
             "Serving: and for each token of its prompt, to tokenise it")
      .calibrated();
  f.quantity("delivery", host.delivery, 0, 100, "ms",
             "Serving: time of the hops between a client and the engine, there and back")
      .calibrated();
  f.number("output_share", host.output_share, 0, 1,
           "Serving: share of a sequence's host time that sends its token, and so is paid once a "
           "chunk (default assumed)")
      .calibrated();
}

void declare(const Fields& f, Batching& batching) {
  f.number("max_sequences", batching.max_sequences, 1, 65536,
           "Most sequences that a serving replica runs at once");
  f.number("page_tokens", batching.page_tokens, 1, 65536, "Tokens in a page of the cache");
  f.number("cache_share", batching.cache_share, 0, 1,
           "Share of the free memory that a server takes for its cache; 0 to go by memory_share");
  f.number("memory_share", batching.memory_share, 0.01, 1,
           "Where cache_share is 0: share of all memory that a server takes, of which the cache "
           "gets what the model leaves");
  f.choice("admission", batching.admission,
           "Pages are taken as needed, preempting the newest sequence, or reserved at the start");
  f.value("chunked_prefill", batching.chunked_prefill,
          "A prompt may be spread over several passes");
  f.value("mixes_prompts", batching.mixes_prompts,
          "Decoding goes on beside prompts; if not, it waits while any prompt can run");
  f.value("plans_ahead", batching.plans_ahead,
          "The next pass is fixed as this one starts, so a new request waits for both");
  f.number("two_batch_tokens", batching.two_batch_tokens, 2, 1e8,
           "Fewest tokens in a replica's pass that job.two_batch_overlap cuts in two");
  f.number("pass_tokens", batching.pass_tokens, 1, 1e8,
           "The default of job.max_batch_tokens in serving");
  for (const auto& [group, limits] :
       {std::pair("small_chips", &batching.small_chips), {"large_chips", &batching.large_chips}}) {
    (f / group).quantity(
        "memory", limits->memory, 0, 1e6, "GiB",
        "Memory under which a chip is small, or from which it is large; 0 for never");
    (f / group).number("pass_tokens", limits->pass_tokens, 0, 1e8,
                       "What replaces batching.pass_tokens there; 0 for nothing");
    if (limits == &batching.small_chips)
      (f / group).number("max_sequences", limits->max_sequences, 0, 65536,
                         "A further limit on the sequences there; 0 for none");
  }
}

void declare(const Fields& f, MemoryHabits& memory) {
  f.number("allocator_share", memory.allocator_share, 0, 0.6,
           "Training: gaps that the allocator leaves, over the tensors that come and go")
      .calibrated();
  f.quantity("allocator_floor", memory.allocator_floor, 0, 8, "GiB",
             "Training: part-used segments that it holds whatever the tensors")
      .calibrated();
  f.quantity("workspace", memory.workspace, 0, 8, "GiB", "Scratch tensors of the kernel libraries")
      .calibrated();
  f.value("spare_gradients", memory.spare_gradients,
          "Training: a 16-bit stand-in for the gradient is kept for each shape of weight");
  f.quantity("logit", memory.logit, 0, 32, "B",
             "Serving: what the sampler holds for each word of each sequence that may run")
      .calibrated();
  f.quantity("graphs", memory.graphs, 0, 16, "GiB",
             "Inference: the pool in which captured graphs keep their tensors");
}

void declare(const Fields& f, Fusion& fusion) {
  f.value("attention", fusion.attention,
          "Attention is one tiled kernel that never stores its scores");
  f.value("residual", fusion.residual, "The residual sum joins the norm that follows it");
  f.value("activation", fusion.activation,
          "A gated activation is one kernel and keeps two tensors");
  f.value("rope", fusion.rope, "Rotary embedding is one kernel");
  f.value("norm", fusion.norm, "An RMS norm is one kernel, and not a chain of them in fp32");
  f.value("projections", fusion.projections,
          "Projections of the same input, such as q, k and v, are one product");
  f.value("elementwise", fusion.elementwise,
          "Any other run of elementwise operators is one kernel, as under a compiler");
  f.value("loss", fusion.loss, "Cross-entropy works on the 16-bit logits in place");
  f.value("cast", fusion.cast, "Norms and activations write 8- and 4-bit inputs directly");
  f.value("accumulation", fusion.accumulation, "Weight-gradient products add into the gradient");
  f.number(
       "glue", fusion.glue, 0, 40,
       "A flat factor: copies of the residual stream that each layer makes besides its operators")
      .calibrated();
  f.value("routing", fusion.routing,
          "Sorting tokens by expert takes one kernel and not a chain of them");
  f.number("router_kernels", fusion.router_kernels, 0, 200,
           "Further small kernels on a router's scores, for masks, counts and balancing losses");
  f.value("regroup", fusion.regroup,
          "Exchanged tokens arrive sorted by expert, and need no second permutation");
  f.value("narrow_exchange", fusion.narrow_exchange,
          "Tokens are cast to the experts' 8 or 4 bits before they are exchanged");
  f.value("scale", fusion.scale,
          "A cast to 8 or 4 bits finds its scale without a pass of its own over the tensor");
  f.value(
      "layout", fusion.layout,
      "Latent attention reads the parts of its queries and keys where they lie, and they are not "
      "first copied together");
  f.value("rebuild", fusion.rebuild,
          "A fused gated activation's backward kernel writes its output again, so it is not saved");
}

void declare(const Fields& f, Overlap& overlap) {
  f.value("tensor", overlap.tensor,
          "Sequence-parallel collectives are pipelined with their products in training");
  f.value("context", overlap.context, "Keys and values travel while attention runs");
  f.value("expert", overlap.expert, "Token exchanges run beside another micro-batch's compute");
  f.value("pipeline", overlap.pipeline, "Sends between stages do not block the sender");
  f.value("data", overlap.data, "Gradient reductions and weight gathers run beside compute");
  f.value(
      "needs_interleaving", overlap.needs_interleaving,
      "In a training pipeline, sends and token exchanges overlap only if it is interleaved, and "
      "exchanges never do under full recompute");
  f.value("tiers", overlap.tiers,
          "Transfers to and from memory tiers run a layer ahead of the compute, or behind it");
  f.value("prefetch", overlap.prefetch,
          "A product's weights are loaded into SRAM while earlier operators leave the memory idle");
  f.number(
      "bucket", overlap.bucket, 0, 1e9,
      "Parameters for each replica that are gathered or reduced together, unless the gradients "
      "are sharded; 0 for a layer at a time");
  f.number("chunks", overlap.chunks, 1, 1024, "Pieces into which a pipelined collective is cut");
  f.number("core_share", overlap.core_share, 0, 0.6,
           "Share of the cores that a running collective takes from compute")
      .calibrated();
}

}  // namespace

void declare(const Fields& f, Software& software) {
  f.value("name", software.name, "Name to show");
  declare(f / "launch", software.launch);
  declare(f / "host", software.host);
  declare(f / "batching", software.batching);
  declare(f / "kernels", software.kernels);
  declare(f / "fusion", software.fusion);
  declare(f / "overlap", software.overlap);
  declare(f / "collectives", software.collectives);
  declare(f / "memory", software.memory);
  f.value("accepts.padded_heads", software.accepts.padded_heads,
          "An open plan may have tensor ranks that do not divide the heads");
  f.value("accepts.sharded_stages", software.accepts.sharded_stages,
          "An open plan may shard the gradients or weights (zero 2 or 3) of a pipeline");
  f.value("accepts.split_experts", software.accepts.split_experts,
          "Serving: an open plan may both spread the experts over ranks and split each one");
  f.value("accepts.split_attention", software.accepts.split_attention,
          "Serving: replicas that share experts may each have several tensor ranks");
  f.value("accepts.pipelined_draft", software.accepts.pipelined_draft,
          "Serving: an open plan may have a pipeline where there is a draft");
  f.value("accepts.pipelined_decoder", software.accepts.pipelined_decoder,
          "Serving: a pool that takes caches from another may have a pipeline");
  f.value("accepts.two_batches", software.accepts.two_batches,
          "Serving: `deploy` may turn job.two_batch_overlap on");
  f.value("selective", software.selective,
          "Default for plan.recompute_operators; if empty, unfused attention, or else norms, "
          "activations and routing");
  f.value("order", software.order, "Default for plan.order");
  f.choice("gradient_dtype", software.gradient_dtype, "Type in which gradients accumulate");
  f.choice("reduction_dtype", software.reduction_dtype,
           "Type in which gradients cross the network");
  f.quantity("reserved", software.reserved, 0, 1e3, "GiB",
             "Memory held by the runtime, up to a twentieth of the chip's")
      .calibrated();
  f.quantity(
      "offload", software.offload, 0, 1e4, "GiB",
      "Host memory for each chip, to which full recompute moves the layer inputs that do not fit");
  f.value("dropout", software.dropout, "Default for job.dropout");
  f.value("zero_bubble", software.zero_bubble,
          "A plan that leaves the schedule open may be given the zero-bubble one");
  f.number("fail_slow.rate", software.fail_slow_rate, 0, 0.002,
           "Chance that a chip or its link is ailing, and has not yet been taken out")
      .calibrated();
  f.number("fail_slow.loss", software.fail_slow_loss, 0, 0.3,
           "A flat factor: by how much such a chip lengthens a training step")
      .calibrated();
  f.number("jitter", software.jitter, 0, 0.06,
           "Standard deviation of the replicas' speeds; a training step waits for the slowest")
      .calibrated();
}

Seconds launch_gap(const Software& software, Timer timer) {
  if (timer == Timer::kernel) return {};
  return timer == Timer::graph ? software.launch.graph_gap : software.launch.stream_gap;
}

}  // namespace ridgesim
