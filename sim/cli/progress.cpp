#include "cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <utility>

#include "api/study.hpp"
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

void interruptibly(const std::function<void()>& work, const std::function<std::string()>& stopped,
                   const std::function<void()>& meanwhile) {
  struct Interrupted : std::exception {};
  (void)std::signal(SIGINT, note_interrupt);
  try {
    api::supervise(work, [&] {
      if (interrupt_seen != 0) throw Interrupted();
      meanwhile();
    });
  } catch (const Interrupted&) {
    throw std::runtime_error(stopped());
  }
  (void)std::signal(SIGINT, SIG_DFL);
}

Progress::Progress(Count total) : total_(total), visible_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (visible_) (void)std::fputs("\r\033[K", stderr);
}

Count Progress::done() const {
  const std::scoped_lock held(lock_);
  return done_;
}

// The pace is a recent average, since points that were already stored go by far faster.
void Progress::advance(Count points) {
  const std::scoped_lock held(lock_);
  done_ += points;
  const auto now = std::chrono::steady_clock::now();
  const double seconds = std::chrono::duration<double>(now - std::exchange(last_, now)).count();
  constexpr double memory_seconds = 3;
  const double weight = seconds_per_point_ > 0 ? std::max(real(points) / real(done_),
                                                          seconds / (seconds + memory_seconds))
                                               : 1;
  seconds_per_point_ += weight * (seconds / real(points) - seconds_per_point_);
}

void Progress::draw() const {
  if (!visible_) return;
  const std::scoped_lock held(lock_);
  const Seconds left{std::ceil(seconds_per_point_ * real(total_ - done_))};
  fmt::print(stderr, "\r\033[K[{:<30}] {} of {}{}", bar(real(done_) / real(total_), 30),
             pretty_count(done_), pretty_count(total_),
             done_ > 0 ? ", " + pretty(left) + " left" : "");
}

}  // namespace ridgesim::cli
