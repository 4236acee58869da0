"""Operators that PyTorch and ONNX both have, as the graph's own."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from .graph import Graph, Shape, Tensor, UnsupportedError

_Value = TypeVar("_Value")

DEPENDS_ON_DATA = (
    "has a result whose shape or path depends on data. Give it a fixed shape (`where` in place of "
    "a selection or a branch, `topk` in place of `nonzero`), or import the parts around it one by "
    "one"
)
UNKNOWN = (
    "is an operator that ridgesim does not know. Write that part with standard operators, or "
    "import the parts around it one by one"
)

# Each `function` of the file, and the exact operations that cost what it does. Any other pointwise
# operation is a special function, as `exp` is.
_FUNCTIONS = {
    "add": "add sub neg where tril triu",
    "multiply": "mul div square reciprocal addcmul addcdiv lerp prelu",
    "compare": "eq ne lt le gt ge and or xor not floor ceil round trunc sign isnan isinf isfinite "
    "floor_divide remainder fmod shift detach fill arange random",
    "relu": "relu relu6 clamp abs maximum minimum hardtanh leaky_relu hardsigmoid threshold",
    "gelu": "gelu",
    "silu": "silu sigmoid mish hardswish",
    "exp": "exp log tanh erf sin cos sqrt rsqrt pow elu selu celu softplus log_sigmoid",
    "cast": "cast",
    "dropout": "dropout",
}
FUNCTION_OF = {exact: function for function, own in _FUNCTIONS.items() for exact in own.split()}


def elementwise(
    graph: Graph,
    exact: str,
    operands: Sequence[Tensor | float],
    shape: Shape,
    type: str,
    **details: Any,
) -> Tensor:
    inputs = [own for own in operands if isinstance(own, Tensor)]
    scalars = {place: own for place, own in enumerate(operands) if not isinstance(own, Tensor)}
    if exact == "pow" and scalars.get(1) == 2:
        exact, scalars = "square", {}
    scales = (exact == "mul" and bool(scalars)) or (exact == "div" and 1 in scalars)
    function = "compare" if not inputs else "add" if scales else FUNCTION_OF.get(exact, "exp")
    details["scalars"] = scalars
    return graph.add("elementwise", inputs, shape, type, exact, details, function=function)


def broadcast_shape(tensors: Iterable[Tensor]) -> Shape:
    return np.broadcast_shapes(*(tensor.shape for tensor in tensors))


def add(graph: Graph, x: Tensor, y: Tensor) -> Tensor:
    return elementwise(graph, "add", [x, y], broadcast_shape([x, y]), x.type)


def cast(graph: Graph, x: Tensor, type: str) -> Tensor:
    return x if x.type == type else elementwise(graph, "cast", [x], x.shape, type)


def concat(graph: Graph, parts: Iterable[Tensor], axis: int, shape: Shape, type: str) -> Tensor:
    filled = [part for part in parts if part.size]
    if len(filled) == 1:
        return graph.add("copy", filled, shape, type, "concat")
    return graph.add("concat", filled, shape, type, axes=(axis % len(shape),))


def reduce(
    graph: Graph, exact: str, x: Tensor, axes: Iterable[int], shape: Shape, type: str
) -> Tensor:
    """No axes means all of them."""
    if not x.rank:
        return graph.reshape(cast(graph, x, type), shape)
    own = tuple(sorted(axis % x.rank for axis in axes)) or tuple(range(x.rank))
    kept = [1 if axis in own else length for axis, length in enumerate(x.shape)]
    return graph.reshape(graph.add("reduce", [x], kept, type, exact, axes=own), shape)


def with_indices(graph: Graph, values: Tensor) -> list[Tensor]:
    return [values, graph.add("reshape", [values], values.shape, "index", "indices")]


def norm(
    graph: Graph, op: str, inputs: Iterable[Tensor | None], first_axis: int, groups: int = 1
) -> Tensor:
    present = [own for own in inputs if own is not None]
    x = present[0]
    axes = tuple(range(first_axis % x.rank, x.rank))
    return graph.add(op, present, x.shape, axes=axes, groups=groups)


def pooling(graph: Graph, x: Tensor, shape: Shape, kernel: Sequence[int] | None = None) -> Tensor:
    """With no kernel it adapts: the windows together cover the input."""
    if kernel is None:
        kernel = [math.ceil(before / after) for before, after in zip(x.shape, shape, strict=True)]
    return graph.add("pooling", [x], shape, window=math.prod(kernel))


def matmul(graph: Graph, a: Tensor, b: Tensor, bias: Tensor | None = None) -> Tensor:
    """NumPy's product, which is a `linear` if `b` is a matrix of weights."""
    if b.rank == 1:
        return graph.reshape(matmul(graph, a, graph.reshape(b, (b.size, 1))), a.shape[:-1])
    stored = b.behind({"transpose", "cast"})
    if b.rank == 2 and stored.behind({"slice", "reshape", "transpose"}).op == "weight":
        shape = (*a.shape[:-1], b.shape[1])
        if bias is not None and bias.shape == shape[-1:]:
            return graph.add("linear", [a, stored, bias], shape)
        product = graph.add("linear", [a, stored], shape)
    else:
        rows = a if a.rank > 1 else graph.reshape(a, (1, a.size))
        batch = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
        product = graph.add("matmul", [rows, b], (*batch, rows.shape[-2], b.shape[-1]))
        product = graph.reshape(product, (*batch, *a.shape[-2:-1], b.shape[-1]))
    return product if bias is None else add(graph, product, bias)


def attention(graph: Graph, inputs: Sequence[Tensor | None], causal: bool) -> Tensor:
    q, k, v, *bias = (own for own in inputs if own is not None)
    shape = (*q.shape[:-1], v.shape[-1])
    if q.rank == 2:
        q, k, v = (graph.reshape(own, (1, *own.shape)) for own in (q, k, v))
    else:
        batch = np.broadcast_shapes(q.shape[:-3], k.shape[:-3], v.shape[:-3])
        q, k, v = (graph.broadcast(own, (*batch, *(1, *own.shape)[-3:])) for own in (q, k, v))
        shape = (*q.shape[:-1], v.shape[-1])
    fused = graph.add(
        "attention", [q, k, v, *bias], (*q.shape[:-1], v.shape[-1]), causal=causal, window=0
    )
    return graph.reshape(fused, shape)


def einsum(graph: Graph, equation: str, operands: Sequence[Tensor]) -> Tensor:
    """Contracts from left to right, each pair as one batched product."""
    terms, wanted = _subscripts(equation, operands)
    x, letters = operands[0], terms[0]
    for place in range(1, len(operands)):
        needed = wanted + "".join(terms[place + 1 :])
        x, letters = _contract(graph, x, letters, operands[place], terms[place], needed)
    x, letters = _sum_unneeded(graph, x, letters, wanted)
    return graph.transpose(x, [letters.index(letter) for letter in wanted])


def _subscripts(equation: str, operands: Sequence[Tensor]) -> tuple[list[str], str]:
    """Spells an ellipsis as digits, counted from the right so that they broadcast."""
    left, arrow, wanted = equation.replace(" ", "").partition("->")
    terms = [
        term.replace("...", "0123456789"[: operand.rank - len(term) + 3][::-1])
        for term, operand in zip(left.split(","), operands, strict=True)
    ]
    if any(len(set(term)) < len(term) for term in terms):
        raise UnsupportedError(f"takes a diagonal ('{equation}'). Take it by indexing instead")
    if not arrow:
        wanted = "..." + "".join(sorted(c for c in left if c.isalpha() and left.count(c) == 1))
    digits = sorted({c for term in terms for c in term if c.isdigit()}, reverse=True)
    return terms, wanted.replace("...", "".join(digits))


def _sum_unneeded(graph: Graph, x: Tensor, letters: str, needed: str) -> tuple[Tensor, str]:
    axes = [axis for axis, letter in enumerate(letters) if letter not in needed]
    if not axes:
        return x, letters
    shape = tuple(length for axis, length in enumerate(x.shape) if axis not in axes)
    return reduce(graph, "sum", x, axes, shape, x.type), "".join(c for c in letters if c in needed)


def _contract(
    graph: Graph, a: Tensor, a_letters: str, b: Tensor, b_letters: str, needed: str
) -> tuple[Tensor, str]:
    a, a_letters = _sum_unneeded(graph, a, a_letters, needed + b_letters)
    b, b_letters = _sum_unneeded(graph, b, b_letters, needed + a_letters)
    batch = [c for c in a_letters if c in b_letters and c in needed]
    inner = [c for c in a_letters if c in b_letters and c not in needed]
    rows = [c for c in a_letters if c not in b_letters]
    columns = [c for c in b_letters if c not in a_letters]
    lengths: dict[str, int] = {}
    for letter, length in zip(a_letters + b_letters, a.shape + b.shape, strict=True):
        lengths[letter] = max(length, lengths.get(letter, 0))

    def matrices(x: Tensor, letters: str, *sides: list[str]) -> Tensor:
        order = batch + sides[0] + sides[1]
        x = graph.transpose(x, [letters.index(letter) for letter in order])
        leading = x.shape[: len(batch)]
        x = graph.broadcast(x, [*leading, *(lengths[c] for c in order[len(batch) :])])
        return graph.reshape(
            x, [*leading, *(math.prod(map(lengths.__getitem__, s)) for s in sides)]
        )

    left, right = matrices(a, a_letters, rows, inner), matrices(b, b_letters, inner, columns)
    letters = "".join(batch + rows + columns)
    if inner:
        product = matmul(graph, left, right)
    else:
        product = elementwise(graph, "mul", [left, right], broadcast_shape([left, right]), a.type)
    return graph.reshape(product, [lengths[letter] for letter in letters]), letters


def by_name(table: Mapping[str, _Value]) -> dict[str, _Value]:
    """Expands a table whose keys are several names with spaces between."""
    return {name: value for names, value in table.items() for name in names.split()}
