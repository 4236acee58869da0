#include "cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "base/format.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {

namespace {

volatile std::sig_atomic_t interrupt_seen = 0;

void note_interrupt(int signal) {
  interrupt_seen = 1;
  (void)std::signal(signal, SIG_DFL);
}

}  // namespace

Progress::Progress(Count total) : total_(total), visible_(isatty(STDERR_FILENO) != 0) {
  (void)std::signal(SIGINT, note_interrupt);
}

Progress::~Progress() {
  (void)std::signal(SIGINT, SIG_DFL);
  if (visible_) (void)std::fputs("\r\033[K", stderr);
}

bool Progress::interrupted() { return interrupt_seen != 0; }

// The pace is a recent average, since points that were already stored go by far faster.
void Progress::advance(Count points) {
  done_ += points;
  const auto now = std::chrono::steady_clock::now();
  const double seconds = std::chrono::duration<double>(now - std::exchange(last_, now)).count();
  constexpr double memory_seconds = 3;
  const double weight = seconds_per_point_ > 0 ? std::max(real(points) / real(done_),
                                                          seconds / (seconds + memory_seconds))
                                               : 1;
  seconds_per_point_ += weight * (seconds / real(points) - seconds_per_point_);
  if (!visible_) return;
  fmt::print(stderr, "\r\033[K[{:<30}] {} of {}, {} left", bar(real(done_) / real(total_), 30),
             pretty_count(done_), pretty_count(total_),
             pretty(Seconds{std::ceil(seconds_per_point_ * real(total_ - done_))}));
}

}  // namespace ridgesim::cli
