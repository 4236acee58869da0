#include <cstdint>
#include <span>
#include <string_view>

#include "fuzz/parsers.hpp"

namespace {

/// The first byte of the inputs to try, from --parser=X. Without it, every input is tried.
std::string& chosen_parser() {
  static std::string letter;
  return letter;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming,readability-non-const-parameter): libFuzzer's.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  constexpr std::string_view flag = "--parser=";
  for (const std::string_view argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
    if (argument.starts_with(flag)) chosen_parser() = argument.substr(flag.size());
  }
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string input(data, data + size);
  if (!input.starts_with(chosen_parser())) return -1;
  ridgesim::feed_parsers(input);
  return 0;
}
