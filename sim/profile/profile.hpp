#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/kernel_class.hpp"
#include "base/quantity.hpp"
#include "calibration/query.hpp"

/// What a profiler recorded of one device and its host. Times are its own, in microseconds.
namespace ridgesim {

/// How to read one framework operator's inputs as a kernel's shape.
struct OperatorRule {
  QueryKind kind = QueryKind::gemm;
  std::size_t first = 0;      ///< The place of the first operand among the inputs.
  std::size_t causal = 0;     ///< That of attention's flag.
  bool tokens_first = false;  ///< Attention's tensors have tokens before heads.
  bool backward = false;
  VectorKind vector_op = VectorKind::add;
  std::size_t window = 0;  ///< The place of the tokens that it sees to its left; 0 for none.
};

/// The name of a kernel or of an operator, and what the table of patterns makes of it.
struct ProfileName {
  std::string text;
  std::optional<KernelClass> kernel_class;
  bool tf32 = false;
  std::optional<OperatorRule> rule;
};

struct OperatorInputs {
  std::vector<std::vector<Count>> dims;  ///< Empty for an input that is no tensor.
  std::vector<std::optional<DType>> types;
  std::vector<std::optional<Count>> values;  ///< Of whole numbers, and of flags as 0 or 1.

  auto operator<=>(const OperatorInputs&) const = default;
};

struct HostEvent {
  double start = 0, end = 0;
  std::uint32_t thread = 0;
  std::uint32_t name = 0;    ///< An index into `names`.
  std::uint32_t inputs = 0;  ///< One into `inputs`.
  std::int32_t parent = -1;  ///< The event that it lies within, if any.
};

struct DeviceEvent {
  double start = 0, end = 0;
  std::uint32_t name = 0;
  bool copy = false;  ///< It moves or sets memory, and is no kernel.
  /// The host's call that queued it, if the profile has that.
  struct Launch {
    double start = 0, end = 0;
    std::uint32_t thread = 0;
  };
  std::optional<Launch> launch;
  std::optional<Count> stream;
};

struct ProfiledDevice {
  std::string name;
  Count cores = 0;  ///< 0 if unknown, as is `memory`.
  Bytes memory;
};

struct Profile {
  struct Step {
    double start = 0, end = 0;
  };

  std::string file;
  ProfiledDevice device;
  std::optional<Count> rank, ranks;
  std::vector<ProfileName> names;
  std::vector<OperatorInputs> inputs;
  std::vector<HostEvent> host;      ///< In the order that `nest` gives.
  std::vector<DeviceEvent> events;  ///< By their start.
  std::vector<Step> steps;          ///< By their start.
  std::vector<std::string> notes;
  bool on_other_chip = false;  ///< It is set against a chip that is not its own.

  /// Sorts the events, and finds each host event's parent.
  void nest();
  /// Drops the steps that had only begun, and the work that belongs to none of the others.
  void keep_whole_steps();
  /// A kernel that starts while an earlier one runs on its stream is only waiting for that one.
  void serialise_streams();
  /// The innermost host event that was running on a thread at a time. Null if there is none.
  [[nodiscard]] const HostEvent* running(std::uint32_t thread, double time) const;
  [[nodiscard]] const HostEvent* parent_of(const HostEvent& event) const {
    return event.parent < 0 ? nullptr : &host[static_cast<std::size_t>(event.parent)];
  }
  /// A kernel that matched no pattern counts as vector work.
  [[nodiscard]] KernelClass class_of(const DeviceEvent& event) const {
    return names[event.name].kernel_class.value_or(KernelClass::vector);
  }
};

inline Seconds from_microseconds(double time) { return Seconds{time * 1e-6}; }

}  // namespace ridgesim
