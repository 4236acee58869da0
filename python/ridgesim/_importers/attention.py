"""Finds attention among products and softmaxes, and strips what a fused kernel has no need of."""

import functools
import math
from collections.abc import Iterator

from . import masks, operators
from .graph import Graph, Tensor

# What changes no element's place in its row.
_NEUTRAL = frozenset({"reshape", "contiguous", "cast", "dropout"})

# An operator that masks the scores or adds a bias to them, and the input that holds them.
_Step = tuple[Tensor, Tensor]


def recognise_attention(graph: Graph) -> None:
    graph.rewrite(_unguarded)
    graph.rewrite(_from_products)
    _simplify_masks(graph)
    graph.rewrite(_without_repeated_heads)
    _drop_layout_copies(graph)


def _is_scaling(tensor: Tensor) -> bool:
    return tensor.exact in ("mul", "div") and tensor.keys["function"] == "add"


def _unscaled(tensor: Tensor) -> Tensor:
    return tensor.inputs[0] if _is_scaling(tensor) else tensor


def _unguarded(_: Graph, tensor: Tensor) -> Tensor | None:
    """Exporters spell a softmax that gives 0 for a row that is wholly masked, and not NaN."""
    if tensor.exact != "where" or len(tensor.inputs) < 2 or tensor.inputs[-1].op != "softmax":
        return None
    softmax = tensor.inputs[-1]
    tested = tensor.inputs[0].behind({"isnan", "eq", "not", "any", "all"})
    return softmax if tested in (softmax, softmax.inputs[0]) else None


def _from_products(graph: Graph, product: Tensor) -> Tensor | None:
    if product.op != "matmul":
        return None
    softmax = _softmax_behind(product.inputs[0])
    found = _scores(softmax.inputs[0], softmax.shape[-2:]) if softmax else None
    if softmax is None or found is None:
        return None
    scores, steps = found
    # A mask may be applied while the heads have an axis of their own, and the products not.
    layout = max([scores, softmax, *(step for step, _ in steps)], key=lambda own: own.rank).shape[
        :-2
    ]
    if product.size != math.prod(layout) * math.prod(product.shape[-2:]):
        return None
    q, k = _unscaled(scores.inputs[0]), _keys(graph, _unscaled(scores.inputs[1]))
    inputs = [
        graph.reshape(own, (*layout, *own.shape[-2:]))
        if math.prod(own.shape[:-2]) == math.prod(layout)
        else own
        for own in (q, k, product.inputs[1])
    ]
    if any(own.shape[:-3] != layout[:-1] for own in inputs) or inputs[0].shape[:-2] != layout:
        return None
    biases = [_bias(graph, *step) for step in steps]
    bias = functools.reduce(functools.partial(operators.add, graph), biases) if biases else None
    return graph.reshape(operators.attention(graph, [*inputs, bias], False), product.shape)


def _keys(graph: Graph, transposed: Tensor) -> Tensor:
    """An exporter may merge the heads with the batch to transpose the keys."""
    merged = transposed.behind({"reshape"})
    if merged.op == "transpose" and merged.shape[-2:] == transposed.shape[-2:]:
        keys = graph.swap(merged)
        return graph.reshape(keys, transposed.shape[:-2] + keys.shape[-2:])
    return graph.swap(transposed)


def _softmax_behind(tensor: Tensor) -> Tensor | None:
    """Probabilities that something else also reads have to be stored, so they stay unfused."""
    matrix = tensor.shape[-2:]
    while tensor.use_count <= 1 and tensor.shape[-2:] == matrix:
        if tensor.op == "softmax":
            is_plain = tensor.exact == "softmax" and tensor.keys["axes"] == (tensor.rank - 1,)
            return tensor if is_plain else None
        if tensor.op not in _NEUTRAL and tensor.exact not in _NEUTRAL:
            break
        tensor = tensor.inputs[0]
    return None


def _scores(tensor: Tensor, matrix: tuple[int, ...]) -> tuple[Tensor, list[_Step]] | None:
    """The product of queries and keys behind a softmax's input, and the masking steps between."""
    if tensor.shape[-2:] != matrix or tensor.use_count > 1:
        return None
    if tensor.op == "matmul":
        return tensor, []
    bounds = tensor.exact in ("tanh", "clamp", "maximum") and all(
        own.size == 1 for own in tensor.inputs[1:]
    )
    if tensor.op in _NEUTRAL or tensor.exact in _NEUTRAL or _is_scaling(tensor) or bounds:
        return _scores(tensor.inputs[0], matrix)
    if tensor.exact in ("add", "where", "mul", "div"):
        for source in tensor.inputs:
            others = [own for own in tensor.inputs if own is not source]
            scales = tensor.exact in ("mul", "div")
            if source.size != tensor.size or (scales and any(own.size > 1 for own in others)):
                continue
            if found := _scores(source, matrix):
                return found if scales or not others else (found[0], [*found[1], (tensor, source)])
    return None


def _bias(graph: Graph, step: Tensor, scores: Tensor) -> Tensor:
    """What the step amounts to adding."""
    if step.exact == "add":
        return next(own for own in step.inputs if own is not scores)
    operands = [0.0 if own is scores else own for own in step.operands]
    shape = operators.broadcast_shape(own for own in step.inputs if own is not scores)
    return operators.elementwise(graph, "where", operands, shape, step.type)


def _masks_in(bias: Tensor) -> Iterator[tuple[Tensor, list[Tensor]]]:
    """A learned bias and a mask may arrive as one tensor. Each way to part them."""
    yield bias, []
    bias = bias.behind({"contiguous", "cast"})
    if bias.exact == "add" and len(bias.inputs) == 2:
        yield bias.inputs[0], bias.inputs[1:]
        yield bias.inputs[1], bias.inputs[:1]
    elif bias.exact == "where":
        mask, shown, hidden = bias.operands
        if isinstance(mask, Tensor) and isinstance(shown, Tensor) and masks.is_hiding(hidden):
            yield mask, [shown]


def _simplify_masks(graph: Graph) -> None:
    # Every layer usually reads the same mask.
    causal_window = functools.cache(masks.causal_window)
    hides_nothing = functools.cache(masks.hides_nothing)

    def simplified(_: Graph, fused: Tensor) -> None:
        if fused.op != "attention" or len(fused.inputs) < 4:
            return
        lengths = fused.inputs[0].shape[-2], fused.inputs[1].shape[-2]
        for mask, rest in _masks_in(fused.inputs[3]):
            if hides_nothing(mask, *lengths):
                fused.inputs[3:] = rest
                return
            if lengths[0] > 1 and (window := causal_window(mask, *lengths)) is not None:
                fused.inputs[3:] = rest
                fused.keys.update(causal=True, window=window)
                return

    graph.rewrite(simplified)


def _without_repeated_heads(graph: Graph, fused: Tensor) -> Tensor | None:
    if fused.op != "attention":
        return None
    k, v = (_unrepeated(graph, own) for own in fused.inputs[1:3])
    if k is None or v is None or k.shape[:-1] != v.shape[:-1]:
        return None
    inputs = [fused.inputs[0], k, v, *fused.inputs[3:]]
    return graph.add("attention", inputs, fused.shape, fused.type, **fused.keys)


def _unrepeated(graph: Graph, heads: Tensor) -> Tensor | None:
    """Undoes `repeat_kv`, whether the heads were repeated before their transpose or after it."""
    order = heads.keys["axes"] if heads.op == "transpose" else tuple(range(heads.rank))
    merged = heads.inputs[0] if heads.op == "transpose" else heads
    repeated = merged.behind({"reshape", "contiguous"})
    if repeated.op != "broadcast":
        return None
    source, axis = repeated.inputs[0], order[-3]
    shape = list(merged.shape)
    shape[axis] //= repeated.size // source.size
    grouped = (*shape[: axis + 1], 1, *shape[axis + 1 :])
    if source.shape not in (grouped, tuple(shape)):
        return None
    return graph.transpose(graph.reshape(source, shape), order)


def _drop_layout_copies(graph: Graph) -> None:
    """A fused kernel reads and writes any strides, so it needs no copy to put them in order."""
    copies = set()
    for tensor in graph.tensors:
        if tensor.exact == "contiguous":
            if tensor.behind({"transpose", "reshape", "contiguous"}).op == "attention":
                copies.add(tensor)
        elif tensor.op == "attention":
            for source in tensor.inputs[:3]:
                while source.use_count == 1 and (source.is_view or source.exact == "contiguous"):
                    if source.exact == "contiguous":
                        copies.add(source)
                    source = source.inputs[0]
    graph.rewrite(lambda _, tensor: tensor.inputs[0] if tensor in copies else None)
    graph.rewrite(_merged_views)


def _merged_views(graph: Graph, view: Tensor) -> Tensor | None:
    if not view.is_view or view.inputs[0].op != view.op or not view.inputs[0].is_view:
        return None
    if view.op == "reshape":
        return graph.reshape(view.inputs[0], view.shape)
    return graph.transpose(view.inputs[0], view.keys["axes"]) if view.op == "transpose" else None
