// Changes of layout that move nothing: the output is the input's memory, seen another way.

#include <fmt/format.h>

#include <algorithm>

#include "graph/product.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

/// Carries a split over to the output's `axis`, or undoes it if there is none.
void carry_split(Sharder& s, std::optional<int> axis) {
  Split split = s.input(0).split;
  if (split.sliced() && !axis) {
    s.make_whole(0);
    return;
  }
  split.axis = axis.value_or(0);
  Sharder::cut(s.output(), split);
}

/// The split goes to an output axis that holds some of the same elements. Weights can be stored in
/// any order, so for features any such axis will do if the ranks divide it.
void shard_reshape(Sharder& s) {
  const Tensor& x = s.input(0);
  const Tensor& y = s.output();
  std::optional<int> chosen;
  if (x.split.sliced()) {
    const double before = x.span(0, x.split.axis);
    const double length = std::round(x.axis(x.split.axis).factor / x.split.share);
    for (int axis = 0; axis < y.rank() && !chosen; ++axis) {
      const double own = y.axis(axis).factor;
      const bool overlaps = y.span(0, axis) < before * length && y.span(0, axis + 1) > before;
      const bool even = std::fmod(own, real(s.mesh().tp)) == 0 || std::fmod(own, length) == 0;
      if (overlaps && even) chosen = axis;
    }
  }
  carry_split(s, chosen);
}

/// `axes` gives, for each axis of the output, the first input's axis that it comes from.
void shard_by_axes(Sharder& s) {
  const Axes& axes = s.node().keys.axes;
  const auto found = std::ranges::find(axes, s.input(0).split.axis);
  carry_split(s, found == axes.end() ? std::nullopt
                                     : std::optional(static_cast<int>(found - axes.begin())));
}

void shard_aligned(Sharder& s) {
  const int axis = s.input(0).split.axis + s.output().rank() - s.input(0).rank();
  const bool survives =
      s.input(0).split.sliced() && s.output().axis(axis).factor >= real(s.mesh().tp);
  carry_split(s, survives ? std::optional(axis) : std::nullopt);
}

std::string check_reshape(const Graph& graph, const Node& node) {
  const Tensor& x = graph[node.inputs[0]];
  const Tensor& y = graph[node.outputs[0]];
  if (x.span(0, x.rank()) == y.span(0, y.rank())) return "";
  return fmt::format("must have as many elements as the input's {}", shape_text(x));
}

std::string check_transpose(const Graph& graph, const Node& node) {
  const Tensor& x = graph[node.inputs[0]];
  const Tensor& y = graph[node.outputs[0]];
  bool agrees = y.rank() == x.rank() && std::ssize(node.keys.axes) == x.rank();
  for (int axis = 0; agrees && axis < y.rank(); ++axis) {
    const int from = node.keys.axes[static_cast<std::size_t>(axis)];
    agrees = y.axis(axis).factor == x.axis(from).factor;
  }
  return agrees ? "" : fmt::format("must be the input's {} in the order of `axes`", shape_text(x));
}

std::string check_slice(const Graph& graph, const Node& node) {
  const Tensor& x = graph[node.inputs[0]];
  const Tensor& y = graph[node.outputs[0]];
  bool within = x.rank() == y.rank();
  for (int axis = 0; within && axis < y.rank(); ++axis)
    within = y.axis(axis).factor <= x.axis(axis).factor;
  return within ? "" : fmt::format("must lie within the input's {}", shape_text(x));
}

std::string check_broadcast(const Graph& graph, const Node& node) {
  const Tensor& x = graph[node.inputs[0]];
  const Tensor& y = graph[node.outputs[0]];
  bool covers = x.rank() <= y.rank();
  for (int axis = -1; covers && axis >= -x.rank(); --axis)
    covers = x.axis(axis).factor == 1 || x.axis(axis).factor == y.axis(axis).factor;
  return covers ? "" : fmt::format("is not a broadcast of the input's {}", shape_text(x));
}

void differentiate_whole_view(Backward& b) { b.pass_through(0); }

void differentiate_partial_view(Backward& b) {
  for (std::size_t input = 0; input < b.node().inputs.size(); ++input) b.pass_through(input, true);
}

}  // namespace

const OperatorKind ops::reshape{.name = "reshape",
                                .view = true,
                                .check = check_reshape,
                                .shard = shard_reshape,
                                .differentiate = differentiate_whole_view};

const OperatorKind ops::transpose{.name = "transpose",
                                  .keys = "axes",
                                  .view = true,
                                  .check = check_transpose,
                                  .shard = shard_by_axes,
                                  .differentiate = differentiate_whole_view};

const OperatorKind ops::slice{.name = "slice",
                              .view = true,
                              .check = check_slice,
                              .shard = shard_aligned,
                              .differentiate = differentiate_partial_view};

// The kernel that writes its gradient sums over the repeats as it goes.
const OperatorKind ops::broadcast{.name = "broadcast",
                                  .view = true,
                                  .check = check_broadcast,
                                  .shard = shard_aligned,
                                  .differentiate = differentiate_whole_view};

// Any part of its inputs in any order, as a kernel that takes strides reads them.
const OperatorKind ops::arrange{.name = "arrange",
                                .view = true,
                                .shard = shard_by_axes,
                                .differentiate = differentiate_partial_view};

}  // namespace ridgesim
