#pragma once

#include "compile/compiler.hpp"

/// Where the routed experts have chips of their own, each side runs a part of every layer.
namespace ridgesim {

/// The program with the routed experts' kernels and weights taken out.
Program without_experts(Program program);

/// The program with nothing else.
Program only_experts(Program program);

}  // namespace ridgesim
