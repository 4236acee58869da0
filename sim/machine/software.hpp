#pragma once

#include <cstdint>
#include <string>

#include "base/cause.hpp"
#include "base/dtype.hpp"
#include "base/field.hpp"
#include "base/stack_features.hpp"
#include "base/vector_kind.hpp"
#include "machine/libraries.hpp"

namespace ridgesim {

/// Which passes replay a captured graph instead of dispatching each operator from the host.
enum class GraphCapture : std::uint8_t { none, decode, all };
constexpr auto names_of(GraphCapture) { return words("none", "decode", "all"); }

struct Launch {
  Seconds graph_gap;
  Seconds stream_gap;
  Seconds dispatch;
  Seconds expert_dispatch;
  EnumMap<VectorKind, Seconds> extra_dispatch;
  GraphCapture capture = GraphCapture::all;
  Count captured_tokens = 0;
  Seconds expert_sync;
  Seconds module_dispatch;
};

struct Host {
  Seconds step;
  Seconds sequence;

  bool overlapped = false;
  double serial_share = 0;
  Seconds request;
  Seconds prompt_token;
  Seconds delivery;
  double output_share = 0.5;
};

/// Whether a sequence takes cache pages as it grows, or all that it will need when it starts.
enum class Admission : std::uint8_t { preempt, reserve };
constexpr auto names_of(Admission) { return words("preempt", "reserve"); }

/// The limits that a server sets itself on chips of some size of memory. A limit of 0 is the usual.
struct SizedLimits {
  Bytes memory;
  Count pass_tokens = 0;
  Count max_sequences = 0;
};

/// How a server batches requests.
struct Batching {
  Count max_sequences = 1024;
  Count page_tokens = 16;
  double cache_share = 0.9;
  Admission admission = Admission::preempt;
  bool chunked_prefill = true;
  double memory_share = 0.9;
  bool plans_ahead = false;
  bool mixes_prompts = true;
  Count pass_tokens = 8192;
  SizedLimits small_chips;
  SizedLimits large_chips;
  Count two_batch_tokens = 32;
};

/// What a stack holds in memory beside the model's tensors.
struct MemoryHabits {
  double allocator_share = 0;
  Bytes allocator_floor;
  Bytes workspace;
  bool spare_gradients = false;
  Bytes logit;
  Bytes graphs;
};

/// The plans that a stack refuses to run.
struct PlanRules {
  bool padded_heads = true;
  bool sharded_stages = true;
  bool split_experts = true;
  bool split_attention = true;
  bool pipelined_draft = true;
  bool two_batches = true;
  bool pipelined_decoder = true;
};

/// What belongs to the stack and not to the silicon. The defaults describe an ideal stack.
struct Software {
  std::string name = "ideal";
  Launch launch;
  Host host;
  KernelLibrary kernels;
  Fusion fusion;
  Overlap overlap;
  CollectiveLibrary collectives;
  std::string order = "tp-cp-dp-pp";
  DType gradient_dtype = DType::fp32;
  DType reduction_dtype = DType::bf16;
  Bytes reserved;
  Bytes offload;
  double jitter = 0;
  double fail_slow_rate = 0;
  double fail_slow_loss = 0;
  bool dropout = false;
  bool zero_bubble = true;
  Batching batching;
  MemoryHabits memory;
  PlanRules accepts;
  std::string selective;
};

void declare(const Fields& fields, Software& software);

/// Idle time on the device before each kernel.
Seconds launch_gap(const Software& software, Timer timer);

}  // namespace ridgesim
