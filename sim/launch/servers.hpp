#pragma once

#include <string>
#include <vector>

#include "launch/launch.hpp"

/// What the writers of the three stacks' commands share.
namespace ridgesim {

/// The like servers of one pool. Each is one engine.
struct Servers {
  enum class Work : std::uint8_t { both, prefill, decode };
  Work work = Work::both;
  Plan plan;  ///< Of one server, so that `dp` counts the replicas that share its experts.
  Count copies = 1;
  Count hosts = 1;  ///< Of one server.
  Count chips_on_a_host = 1;
  Count redundant_experts = 0;  ///< With those that fill every rank's slots.
  Count port = 8000;
  std::string chip = {};
  Router router = Router::least_loaded;
  Bytes spill = {};  ///< What each chip may keep in the host's memory.

  [[nodiscard]] Count stage_ranks() const { return plan.tp * plan.dp; }
};

struct LaunchPlan {
  std::string checkpoint;
  const Model& model;
  const Batching& batching;
  const Job& job;
  Count longest = 0;          ///< Tokens of a request.
  bool narrow_cache = false;  ///< It is in fp8.
  bool casts_to_fp8 = false;  ///< The checkpoint has 16-bit weights, and the job fp8 ones.
  std::vector<Servers> pools = {};

  /// The most tokens that a replica decodes in one pass.
  [[nodiscard]] Count decoded_tokens() const {
    return job.serving.max_sequences * (1 + job.serving.draft.tokens);
  }
  /// A server that only decodes needs no room for prompts, and sizes its buffers by this limit.
  [[nodiscard]] Count pass_tokens(const Servers& servers) const {
    return servers.work == Servers::Work::decode ? decoded_tokens() : job.max_batch_tokens;
  }
};

/// A word as a POSIX shell would pass it on unchanged.
std::string shell_word(const std::string& text);
/// Wrapped lines that a shell skips, whatever the text has in it.
std::string shell_comment(const std::string& text);
/// Says how many of these servers to start, and where.
std::string heading_of(const Servers& servers);

/// A command with a flag on each line.
class ShellCommand {
 public:
  explicit ShellCommand(std::string start) : text_(std::move(start)) {}

  /// The text is the shell's own, and is not quoted.
  ShellCommand& raw(const std::string& words) {
    text_ += " \\\n  " + words;
    return *this;
  }
  ShellCommand& flag(const std::string& name, Count value) {
    return raw(name + " " + std::to_string(value));
  }
  ShellCommand& flag(const std::string& name, const std::string& value) {
    return raw(name + " " + shell_word(value));
  }
  [[nodiscard]] std::string text() const { return text_ + "\n"; }

 private:
  std::string text_;
};

/// Each has a file of its own name, which says where its flags are from.
std::string vllm_commands(const LaunchPlan& launch);
std::string sglang_commands(const LaunchPlan& launch);
std::string trtllm_commands(const LaunchPlan& launch);

}  // namespace ridgesim
