#include "workload/saved_graph.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/units.hpp"

namespace ridgesim {

std::vector<double> parse_lengths(const std::string& text) {
  std::vector<double> lengths;
  for (const std::string& piece : split(text, ", ")) {
    const double length = parse_number(piece);
    if (length < 0 || length != std::round(length))
      throw InputError(
          "", fmt::format("'{}' is not a whole number; write a list like [8, 128]", piece));
    lengths.push_back(length);
  }
  return lengths;
}

void declare(const Fields& f, SavedTensor& tensor) {
  f.value("op", tensor.op, "input, weight, carry, or the operator that makes it, such as linear")
      .required();
  f.value("inputs", tensor.inputs, "The earlier tensors that it reads");
  f.value("shape", tensor.shape, "Its lengths in the example; none for a scalar");
  f.choice("type", tensor.type, "What it holds; a value follows job.dtype");
  f.choice("function", tensor.function, "elementwise: the nearest of these in cost and gradient");
  f.value("axes", tensor.axes, "Those of its first input that it works along, counted from 0");
  f.number("groups", tensor.groups, 1, 1e9, "convolution and norms: groups of channels");
  f.number("window", tensor.window, 0, 1e12,
           "attention: sliding window, or 0; pooling: the values that make one output");
  f.value("causal", tensor.causal, "attention: queries see only earlier keys");
  f.value("transposed", tensor.transposed, "convolution: it spreads each input over a window");
  f.value("trained", tensor.trained, "weight: training updates it");
}

void declare(const Fields& f, SavedBlock& block) {
  f.number("repeat", block.repeat, 1, 1e4,
           "Times that it runs in a row, each with its own weights");
  f.value("outputs", block.outputs, "Its tensors that the model returns");
  f.list("tensors", block.tensors, "Its tensors, in the order in which they are made",
         /*brief=*/block.tensors.size() > 1);
}

}  // namespace ridgesim
