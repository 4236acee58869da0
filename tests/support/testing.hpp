#pragma once

#include <cmath>
#include <filesystem>
#include <iostream>
#include <random>
#include <string>

#include "api/study.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

namespace ridgesim {

inline Approx within(double expected, double share) { return Approx(expected).epsilon(share); }
inline bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

/// The message of the InputError that `work` throws, or nothing.
template <class Work>
std::string error_of(const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

inline std::vector<std::string> words_of(const std::string& text) { return split(text, " "); }

inline Result run(const std::string& machine, const std::string& workload,
                  const std::string& overrides = "") {
  return api::run(api::load(machine, workload, words_of(overrides)));
}

inline Answer ask(const std::string& machine, const std::string& kind, const std::string& keys,
                  Fidelity fidelity = Fidelity::fast) {
  return api::kernel(machine, kind, words_of(keys), fidelity).answer;
}

inline double rung(const Account& account, std::string_view cause) {
  for (const Rung& own : account.gap) {
    if (own.cause == cause) return own.time.value;
  }
  return 0;
}

/// The same draws on every platform.
class Draws {
 public:
  explicit Draws(unsigned seed) : engine_(seed) {}
  /// Even in its logarithm.
  double size(double least, double most) {
    return std::round(least *
                      std::pow(most / least, static_cast<double>(engine_() % 100'000) / 100'000));
  }
  template <class T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[engine_() % options.size()];
  }

 private:
  std::mt19937 engine_;
};

/// A path in the shared reference data, or an empty one, with a notice, where that is absent.
inline std::filesystem::path shared(const std::string& name) {
  auto path = std::filesystem::path(RIDGESIM_SOURCE_DIR) / ".." / "shared" / name;
  if (std::filesystem::exists(path)) return path;
  std::cout << "SKIPPED: needs ../shared/" << name << '\n';
  return {};
}

}  // namespace ridgesim
