#pragma once

#include "machine/machine.hpp"

namespace ridgesim {

/// A training run that stops at random and resumes from its last checkpoint.
struct Goodput {
  double share = 1;               ///< Of the wall-clock time that is useful work.
  Seconds time_between_failures;  ///< 0 if the machine never fails.
  Seconds checkpoint_time;
  Seconds checkpoint_interval;
};

/// `state` is the size of a checkpoint. An `interval` of 0 asks for the best one. No interval is
/// shorter than a `step`.
Goodput goodput_of(const Machine& machine, Bytes state, Seconds interval, Seconds step = {});

}  // namespace ridgesim
