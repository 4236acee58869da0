#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>

#include "base/enum.hpp"

namespace ridgesim {

/// The sizes that a graph leaves open. A pass may hold prompts and decoding sequences together.
enum class Symbol : std::uint8_t {
  one,
  tokens,       ///< Of the prompts and the decoding sequences together.
  logits,       ///< Tokens that go through the head.
  prompts,      ///< And the sequences or samples of a training pass.
  prompt_len,   ///< New tokens in each.
  prompt_keys,  ///< Tokens that each attends to.
  decoders,
  decode_len,
  decode_keys,
  sources,  ///< Inputs that an encoder-decoder encodes in this pass.
  source_len,
  source_tokens,
  media,   ///< Requests whose images and audio are encoded in this pass.
  routed,  ///< The mean of `tokens` over the replicas that share experts.
};
constexpr auto names_of(Symbol) {
  return words("one", "tokens", "logits", "prompts", "prompt_len", "prompt_keys", "decoders",
               "decode_len", "decode_keys", "sources", "source_len", "source_tokens", "media",
               "routed");
}

/// A value for each symbol.
using Sizes = EnumMap<Symbol, double>;

/// Every symbol at 1, which gives the size of one token or one sample.
constexpr Sizes unit_sizes = [] {
  Sizes sizes;
  sizes.values.fill(1);
  return sizes;
}();

/// The length of one axis: a number times a symbol. A shard or a mean need not be whole.
struct Extent {
  constexpr Extent(double length = 1) : factor(length) {}
  constexpr Extent(Symbol open, double times = 1) : factor(times), symbol(open) {}

  double factor;
  Symbol symbol = Symbol::one;

  [[nodiscard]] constexpr bool fixed() const { return symbol == Symbol::one; }
  [[nodiscard]] constexpr double at(const Sizes& sizes) const { return factor * sizes[symbol]; }
};

using Shape = boost::container::small_vector<Extent, 4>;

}  // namespace ridgesim
