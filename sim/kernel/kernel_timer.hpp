#pragma once

#include <unordered_map>
#include <utility>

#include "base/operation.hpp"
#include "base/trace.hpp"
#include "kernel/kernel_time.hpp"

namespace ridgesim {

/// Maps a kernel and times it. Only `detailed` writes to the trace.
KernelTime time_kernel(const KernelContext& context, const Kernel& kernel,
                       Fidelity fidelity = Fidelity::fast, Trace* trace = nullptr);

/// Host time to issue a kernel outside a captured graph.
Seconds dispatch_time(const KernelContext& context, const Kernel& kernel);

/// Times each distinct kernel of a long run once. For one thread.
class KernelTimer {
 public:
  KernelTimer(const Chip& chip, Software software, Fidelity fidelity);

  [[nodiscard]] const Chip& chip() const { return chip_; }
  /// The reference stays valid as long as the timer.
  const KernelTime& operator()(const Kernel& kernel, const Residence& residence);

 private:
  struct Hash {
    std::size_t operator()(const Kernel& kernel) const;
  };

  Chip chip_;
  Software software_;
  Fidelity fidelity_;
  std::unordered_multimap<Kernel, std::pair<Residence, KernelTime>, Hash> known_;
};

}  // namespace ridgesim
