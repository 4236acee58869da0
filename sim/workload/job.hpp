#pragma once

#include <cstdint>
#include <optional>

#include "base/dtype.hpp"
#include "base/field.hpp"
#include "workload/serving.hpp"

namespace ridgesim {

enum class JobKind : std::uint8_t { train, infer, serve };
constexpr auto names_of(JobKind) { return words("train", "infer", "serve"); }

/// How the experts' load falls.
enum class Routing : std::uint8_t { uniform, balanced };
constexpr auto names_of(Routing) { return words("uniform", "balanced"); }

enum class Optimizer : std::uint8_t { adam, adam_8bit, muon };
constexpr auto names_of(Optimizer) { return words("adam", "adam-8bit", "muon"); }

struct Job {
  JobKind kind = JobKind::infer;
  std::optional<Count> batch;
  std::optional<DType> dtype;
  std::optional<DType> weight_dtype;
  std::optional<DType> kv_dtype;
  std::optional<DType> head_dtype;
  bool sparse = false;
  Routing routing = Routing::uniform;
  double expert_imbalance = 1;

  Count seq_len = 4096;
  double tokens = 0;
  std::optional<bool> dropout;
  Count lora_rank = 0;
  Count frozen_layers = 0;
  Seconds checkpoint_interval;

  Count input_len = 1024;
  Count output_len = 128;
  Count max_batch_tokens = 0;  ///< 0 until the job is settled, unless it was given.

  ServingJob serving;

  Optimizer optimizer = Optimizer::adam;
  Count steps = 1;

  Count images = 0;
  Count image_width = 1024;
  Count image_height = 1024;
  Seconds audio;

  /// These two are no keys. They follow from the model, and are set when the job is settled.
  Count media_tokens = 0;
  bool reads_text = true;

  /// The tokens of a prompt that has so many of text.
  [[nodiscard]] Count prompt_len(Count text) const {
    return (reads_text ? text : 0) + media_tokens;
  }
  [[nodiscard]] Count prompt_len() const { return prompt_len(input_len); }
  [[nodiscard]] bool trains() const { return kind == JobKind::train; }
  [[nodiscard]] bool serves() const { return kind == JobKind::serve; }
};

void declare(const Fields& fields, Job& job);

/// The types of a job once the open ones are settled.
struct Precision {
  DType compute = DType::bf16;
  DType activations = DType::bf16;
  DType weights = DType::bf16;
  DType expert_weights = DType::bf16;
  DType head = DType::bf16;
  DType kv = DType::bf16;

  bool operator==(const Precision&) const = default;
};

}  // namespace ridgesim
