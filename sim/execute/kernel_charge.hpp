#pragma once

#include "execute/simulator.hpp"

namespace ridgesim {

/// Puts the time and the energy of a node's kernel, and of the `gap` before it, on their rungs.
/// `peak` is the dense peak of the job's type.
void charge_kernel(Cost& cost, const Node& node, const Work& work, const KernelTime& timed,
                   Seconds gap, FlopsPerSecond peak);

/// The same kernel as a row of the table of operators.
OpCost operator_row(const Node& node, const KernelTime& timed, Seconds gap, const Chip& chip,
                    const Occasion& occasion);

KernelClass class_of(const Kernel& kernel);

}  // namespace ridgesim
