"""Finds norms, activations and rotary embeddings that a model spells out in primitives.

Each rule looks back from a pattern's last operator. Casts inside a pattern are part of it, as a
fused kernel widens in its registers.
"""

import math
from collections.abc import Iterator

from . import operators
from .attention import recognise_attention
from .graph import FLOATS, VIEWS, Graph, Tensor

_CASTS = frozenset({"cast"})


def recognise(graph: Graph) -> None:
    graph.prune()
    graph.rewrite(_norm, _norm_weight, _gelu, _silu, _rope, _narrowed)
    recognise_attention(graph)


def fold_biases(graph: Graph) -> None:
    """For formats in which a linear layer on a sequence can only be a product and a sum."""
    graph.prune()
    graph.rewrite(_linear_bias)


def _pairs(tensor: Tensor, exact: str) -> Iterator[tuple[Tensor, Tensor]]:
    """The two inputs of a commutative operator, in both orders."""
    if tensor.exact == exact and len(tensor.inputs) == 2:
        first, second = (own.behind(_CASTS) for own in tensor.inputs)
        yield first, second
        yield second, first


def _argument(tensor: Tensor | None, *exact: str) -> Tensor | None:
    """The only tensor that the operator reads, if it is one of `exact`."""
    if tensor is None or tensor.exact not in exact or len(tensor.inputs) != 1:
        return None
    return tensor.inputs[0].behind(_CASTS)


def _scalar(tensor: Tensor) -> float | None:
    return next(iter(tensor.details.get("scalars", {}).values()), None)


def _linear_bias(graph: Graph, total: Tensor) -> Tensor | None:
    for product, bias in _pairs(total, "add"):
        is_bare = product.op == "linear" and len(product.inputs) == 2 and product.use_count == 1
        if is_bare and bias.op == "weight" and bias.shape == product.shape[-1:]:
            graph.path = product.path
            return graph.add("linear", [*product.inputs, bias], total.shape, total.type)
    return None


def _divisions(tensor: Tensor) -> Iterator[tuple[Tensor, Tensor | None]]:
    """Each way to read the tensor as x / sqrt(y), as (x, y)."""
    if tensor.exact == "div" and len(tensor.inputs) == 2:
        yield tensor.inputs[0].behind(_CASTS), _argument(tensor.inputs[1].behind(_CASTS), "sqrt")
    for x, factor in _pairs(tensor, "mul"):
        if factor.exact == "rsqrt" or (factor.exact == "pow" and _scalar(factor) == -0.5):
            yield x, _argument(factor, "rsqrt", "pow")
        elif factor.exact == "reciprocal" or (factor.exact == "div" and _scalar(factor) == 1):
            yield x, _argument(_argument(factor, "reciprocal", "div"), "sqrt")


def _squared(tensor: Tensor | None) -> Tensor | None:
    if tensor is None:
        return None
    return next((x for x, y in _pairs(tensor, "mul") if x is y), _argument(tensor, "square"))


def _uncentred(tensor: Tensor, axes: tuple[int, ...]) -> Tensor | None:
    """The x of x - mean(x)."""
    if tensor.exact != "sub" or len(tensor.inputs) != 2:
        return None
    x, mean = (own.behind(_CASTS) for own in tensor.inputs)
    return x if _argument(mean, "mean") is x and mean.keys["axes"] == axes else None


def _norm(graph: Graph, tensor: Tensor) -> Tensor | None:
    for x, padded in _divisions(tensor):
        spread = _argument(padded, "add") or padded
        if spread is None or spread.op != "reduce":
            continue
        axes, deviation = spread.keys["axes"], _squared(_argument(spread, "mean"))
        if axes != tuple(range(axes[0], x.rank)):
            continue
        source = _uncentred(x, axes)
        if source is not None and source in (
            _argument(spread, "var"),
            deviation and _uncentred(deviation, axes),
        ):
            return graph.add("layernorm", [source], x.shape, tensor.type, "spelled", axes=axes)
        if deviation is x:
            return graph.add("rmsnorm", [x], x.shape, tensor.type, "spelled", axes=axes)
    return None


def _norm_weight(graph: Graph, tensor: Tensor) -> Tensor | None:
    """Takes the scale, which may be 1 + weight, and then the shift, into a spelled-out norm."""
    for input_count, exact in enumerate(("mul", "add"), 1):
        for norm, factor in _pairs(tensor, exact):
            if norm.op not in ("rmsnorm", "layernorm") or norm.exact != "spelled":
                continue
            weight = _argument(factor, "add") or factor
            if (len(norm.inputs), norm.use_count, weight.op) == (
                input_count,
                1,
                "weight",
            ) and weight.shape == norm.shape[norm.keys["axes"][0] :]:
                inputs = [*norm.inputs, weight]
                return graph.add(norm.op, inputs, norm.shape, tensor.type, "spelled", **norm.keys)
    return None


def _narrowed(graph: Graph, tensor: Tensor) -> Tensor | None:
    """Takes the cast that ends a pattern into its operator."""
    fused = tensor.inputs[0] if tensor.exact == "cast" and tensor.type in FLOATS else None
    if fused is None or fused.exact != "spelled" or fused.use_count > 1:
        return None
    graph.path = fused.path
    return graph.add(fused.op, fused.inputs, fused.shape, tensor.type, "spelled", **fused.keys)


def _factors(tensor: Tensor, depth: int = 4) -> tuple[float, list[Tensor]]:
    """A nest of products, as its constant and its tensors."""
    tensor = tensor.behind(_CASTS)
    divides = tensor.exact == "div" and bool(tensor.details["scalars"].get(1))
    if not depth or not (tensor.exact == "mul" or divides):
        return 1.0, [tensor]
    constant, tensors = 1.0, list[Tensor]()
    for operand in tensor.operands:
        if not isinstance(operand, Tensor):
            constant *= 1 / operand if divides else operand
        else:
            own = _factors(operand, depth - 1 if operand.use_count == 1 else 0)
            constant, tensors = constant * own[0], tensors + own[1]
    return constant, tensors


def _is_polynomial(tensor: Tensor, x: Tensor, depth: int = 6) -> bool:
    return tensor is x or (
        depth > 0
        and tensor.exact in ("add", "mul", "div", "pow", "square", "cast")
        and all(_is_polynomial(own, x, depth - 1) for own in tensor.inputs)
    )


def _gelu(graph: Graph, tensor: Tensor) -> Tensor | None:
    """0.5 * x * (1 + f(polynomial of x)), with f erf or tanh and the factors in any order."""
    if tensor.exact not in ("mul", "div"):
        return None
    constant, factors = _factors(tensor)
    if len(factors) != 2 or not math.isclose(constant, 0.5):
        return None
    for x, gate in (factors, factors[::-1]):
        inner = _argument(_argument(gate, "add"), "erf", "tanh")
        if inner is not None and _scalar(gate) == 1 and _is_polynomial(inner, x):
            return operators.elementwise(graph, "gelu", [x], x.shape, tensor.type)
    return None


def _silu(graph: Graph, tensor: Tensor) -> Tensor | None:
    """x * sigmoid(x). CLIP's quick GELU scales the second x, at the same cost."""
    for x, gate in _pairs(tensor, "mul"):
        inner = _argument(gate, "sigmoid")
        if inner is x or _argument(inner, "mul") is x:
            return operators.elementwise(graph, "silu", [x], x.shape, tensor.type)
    return None


def _rope(graph: Graph, tensor: Tensor) -> Tensor | None:
    for straight, turned in _pairs(tensor, "add"):
        for x, cos in _pairs(straight, "mul"):
            for rotated, sin in _pairs(turned, "mul"):
                if x.shape == tensor.shape and _is_rotation(rotated, x):
                    cos, sin = _table(straight, cos), _table(turned, sin)
                    return graph.add("rope", [x, cos, sin], x.shape, tensor.type, "spelled")
    return None


def _table(product: Tensor, widened: Tensor) -> Tensor:
    """The input as the product read it: a cast of the table is made once, for all layers."""
    return next(own for own in product.inputs if own.behind(_CASTS) is widened)


def _is_rotation(rotated: Tensor, x: Tensor) -> bool:
    """Two halves of x, one negated, joined end to end or interleaved."""
    joined = rotated.behind({"reshape", "cast"})
    if joined.op != "concat" or len(joined.inputs) != 2 or joined.size != x.size:
        return False
    first, second = (own.behind({"reshape"}) for own in joined.inputs)
    negated, aliases = _argument(first, "neg"), VIEWS | _CASTS
    return negated is not None and all(
        half.behind(aliases) is x.behind(aliases) for half in (negated, second)
    )
