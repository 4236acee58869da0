#include "profile/operator_times.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <span>
#include <tuple>

#include "base/error.hpp"

namespace ridgesim {
namespace {

using Dims = std::vector<Count>;
constexpr double most_elements = 1e12;

struct Shaped {
  Query query;
  std::string text;
};

double elements(const Dims& dims) {
  return dims.empty() ? 0 : std::accumulate(dims.begin(), dims.end(), 1.0, std::multiplies{});
}

Dims broadcast(Dims a, Dims b) {
  if (a.size() < b.size()) std::swap(a, b);
  std::transform(b.rbegin(), b.rend(), a.rbegin(), a.rbegin(), std::ranges::max);
  return a;
}

std::optional<Shaped> product_shape(Query query, const Dims& a, const Dims& b) {
  if (a.size() != b.size() || a.size() < 2 || a.size() > 3) return std::nullopt;
  query.batch = a.size() == 3 ? a[0] : 1;
  std::tie(query.m, query.k, query.n) = std::tuple(a[a.size() - 2], a.back(), b.back());
  return Shaped{query, fmt::format("{}m={} n={} k={}",
                                   query.batch > 1 ? fmt::format("batch={} ", query.batch) : "",
                                   query.m, query.n, query.k)};
}

std::optional<Shaped> attention_shape(Query query, const OperatorRule& rule,
                                      const OperatorInputs& inputs) {
  if (inputs.dims.size() < rule.first + 3) return std::nullopt;
  const auto qkv = std::span(inputs.dims).subspan(rule.first, 3);
  if (std::ranges::any_of(qkv, [](const Dims& dims) { return dims.size() != 4; }))
    return std::nullopt;
  const std::size_t tokens = rule.tokens_first ? 1 : 2;
  const std::size_t heads = 3 - tokens;
  query.batch = qkv[0][0];
  std::tie(query.q_len, query.heads, query.head_dim) =
      std::tuple(qkv[0][tokens], qkv[0][heads], qkv[0][3]);
  std::tie(query.kv_len, query.kv_heads, query.v_head_dim) =
      std::tuple(qkv[1][tokens], qkv[1][heads], qkv[2][3]);
  const auto value = [&](std::size_t place) {
    return place > 0 && place < inputs.values.size() ? inputs.values[place] : std::nullopt;
  };
  query.causal = value(rule.causal) != 0;
  if (const Count left = value(rule.window).value_or(-1); left >= 0 && left < qkv[1][tokens])
    query.window = left + 1;
  std::string more = query.causal ? "" : " causal=false";
  if (query.window > 0) more += fmt::format(" window={}", query.window);
  if (qkv[2][3] != query.head_dim) more += fmt::format(" v_head_dim={}", qkv[2][3]);
  if (rule.backward) more += " phase=backward";
  query.cache_write = false;
  if (rule.backward) query.phase = AttentionPhase::backward;
  return Shaped{query, fmt::format("batch={} q_len={} kv_len={} heads={} kv_heads={} head_dim={}{}",
                                   query.batch, qkv[0][tokens], qkv[1][tokens], query.heads,
                                   qkv[1][heads], query.head_dim, more)};
}

/// An operand that is broadcast is read from the cache, and one of another type moves other bytes.
std::optional<Shaped> vector_shape(Query query, const OperatorRule& rule,
                                   const OperatorInputs& inputs, const Dims& second) {
  const Dims& first = inputs.dims[0];
  const bool paired = rule.vector_op == VectorKind::add || rule.vector_op == VectorKind::copy;
  const Dims larger = paired ? broadcast(first, second) : first;
  const bool both =
      paired && elements(second) == elements(larger) && elements(first) == elements(larger);
  if (larger.empty() || elements(larger) > most_elements ||
      (both && (inputs.types.size() < 2 || inputs.types[1] != inputs.types[0])))
    return std::nullopt;
  query.vector_op = paired && !both ? VectorKind::copy : rule.vector_op;
  query.cols = larger.back();
  query.rows = std::llround(elements(larger)) / query.cols;
  return Shaped{
      query, fmt::format("op={} rows={} cols={}", name(query.vector_op), query.rows, query.cols)};
}

std::optional<Shaped> shape_of(const OperatorRule& rule, const OperatorInputs& inputs, bool tf32) {
  const auto absurd = [](const Dims& dims) {
    return std::ranges::count(dims, 0) > 0 || elements(dims) > most_elements;
  };
  if (inputs.dims.size() <= rule.first || inputs.types.size() <= rule.first ||
      !inputs.types[rule.first])
    return std::nullopt;
  const auto operands = std::span(inputs.dims).subspan(rule.first);
  if (std::ranges::any_of(operands.first(std::min<std::size_t>(3, operands.size())), absurd))
    return std::nullopt;
  Query query{.kind = rule.kind, .dtype = inputs.types[rule.first]};
  if (tf32 && query.dtype == DType::fp32 && rule.kind != QueryKind::vector)
    query.dtype = DType::tf32;
  const Dims second = operands.size() > 1 ? operands[1] : Dims{};
  if (rule.kind == QueryKind::gemm) return product_shape(query, operands[0], second);
  return rule.kind == QueryKind::attention ? attention_shape(query, rule, inputs)
                                           : vector_shape(query, rule, inputs, second);
}

/// The operator whose shape is the kernel's. A vector kernel belongs only to the operator that
/// launched it, while a product or attention may be launched by a helper within its operator.
const HostEvent* owner_of(const Profile& profile, const DeviceEvent& event) {
  if (event.copy || !event.launch || profile.class_of(event) == KernelClass::network)
    return nullptr;
  const HostEvent* owner = profile.running(event.launch->thread, event.launch->start);
  while (owner != nullptr && !profile.names[owner->name].rule)
    owner = profile.class_of(event) == KernelClass::vector ? nullptr : profile.parent_of(*owner);
  return owner;
}

/// Microseconds by kernel.
using KernelTimes = std::map<std::uint32_t, double>;

struct Calls {
  double count = 0;
  KernelTimes kernels;
};

/// By operator, inputs, and whether the products ran in tf32.
std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, Calls> calls_in(const Profile& profile) {
  std::vector<std::pair<const HostEvent*, const DeviceEvent*>> owned;
  for (const DeviceEvent& event : profile.events) {
    if (const HostEvent* owner = owner_of(profile, event)) owned.emplace_back(owner, &event);
  }
  std::ranges::sort(owned);
  std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, Calls> calls;
  for (auto first = owned.begin(), last = first; first != owned.end(); first = last) {
    last = std::find_if(first, owned.end(), [&](auto& own) { return own.first != first->first; });
    const bool tf32 =
        std::any_of(first, last, [&](auto& own) { return profile.names[own.second->name].tf32; });
    Calls& same = calls[{first->first->name, first->first->inputs, tf32}];
    ++same.count;
    for (const auto& [owner, event] : std::ranges::subrange(first, last))
      same.kernels[event->name] += event->end - event->start;
  }
  return calls;
}

}  // namespace

std::vector<OperatorTime> operator_times(const Profile& profile, const Machine& machine,
                                         Count steps) {
  const double step_count = real(std::max<Count>(steps, 1));
  std::map<std::pair<std::string, std::string>, OperatorTime> merged;
  for (const auto& [key, calls] : calls_in(profile)) {
    const auto [operator_name, inputs, tf32] = key;
    const ProfileName& called = profile.names[operator_name];
    const auto shaped =
        called.rule ? shape_of(*called.rule, profile.inputs[inputs], tf32) : std::nullopt;
    if (!shaped) continue;
    Answer predicted;
    try {
      predicted = answer(machine, shaped->query);
    } catch (const InputError&) {
      // The chip's description lacks the type, so this operator counts as not predicted.
      continue;
    }
    const std::string shape =
        fmt::format("{} dtype={}", shaped->text, name(shaped->query.dtype.value_or(DType::fp32)));
    const ProfileName& kernel =
        profile.names[std::ranges::max_element(calls.kernels, {}, &KernelTimes::value_type::second)
                          ->first];
    OperatorTime& own = merged[{called.text, shape}];
    own.name = called.text;
    own.shape = shape;
    own.kernel = kernel.text;
    own.kernel_class = kernel.kernel_class.value_or(KernelClass::vector);
    own.bound = predicted.bound;
    own.calls += calls.count / step_count;
    own.predicted += predicted.time * (calls.count / step_count);
    for (const auto& [name, time] : calls.kernels)
      own.measured += from_microseconds(time / step_count);
  }
  std::vector<OperatorTime> times;
  for (auto& [key, own] : merged) times.push_back(std::move(own));
  std::ranges::stable_sort(times, std::greater{},
                           [](const OperatorTime& own) { return own.measured - own.predicted; });
  return times;
}

}  // namespace ridgesim
