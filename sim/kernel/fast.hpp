#pragma once

#include <optional>

#include "kernel/kernel_time.hpp"

namespace ridgesim {

/// Times a mapping in closed form. Leaves `flops`, `bytes` and the first rungs to the caller: the
/// `quantisation` rung holds all of the tensor units' time.
KernelTime time_fast(const KernelContext& context, const Mapping& mapping);

/// Keeps the mapping that is fastest after throttling.
class MappingSearch {
 public:
  explicit MappingSearch(const KernelContext& context) : context_(&context) {}

  /// Whether a mapping whose busiest core needs this many cycles could still win.
  [[nodiscard]] bool promising(Cycles busiest_core) const {
    return busiest_core / context_->chip.clock + context_->chip.kernel_latency < best_time_;
  }
  void consider(const Mapping& mapping);
  [[nodiscard]] const std::optional<Mapping>& best() const { return best_; }

 private:
  const KernelContext* context_;
  std::optional<Mapping> best_;
  Seconds best_time_{HUGE_VAL};
};

}  // namespace ridgesim
