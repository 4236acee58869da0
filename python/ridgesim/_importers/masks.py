"""Tells what an attention mask hides by computing a few of its rows.

Libraries build masks in many ways, so no pattern of operators would match them all. Only the
elements that are asked for are computed, so a mask of any size costs little.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .graph import Shape, Tensor

Array = NDArray[Any]
# One array of indices for each axis. They broadcast against each other.
Places = list[Array]

_SAMPLED_ROWS = 13
_LARGEST_WHOLE = 1 << 24
# Added to a score, this leaves nothing after the softmax. BERT's masks use -10,000.
_HIDING = -1e3

_UFUNCS: dict[str, Callable[..., Any]] = {
    "add": np.add, "sub": np.subtract, "mul": np.multiply, "div": np.divide, "neg": np.negative,
    "eq": np.equal, "ne": np.not_equal, "lt": np.less, "le": np.less_equal, "gt": np.greater,
    "ge": np.greater_equal, "and": np.logical_and, "or": np.logical_or, "xor": np.logical_xor,
    "not": np.logical_not, "where": np.where, "abs": np.abs, "maximum": np.maximum,
    "minimum": np.minimum, "floor_divide": np.floor_divide, "remainder": np.remainder,
    "cast": np.asarray, "detach": np.asarray, "fill": np.asarray,
}  # fmt: skip


class _UnknownValueError(Exception):
    pass


def causal_window(mask: Tensor, queries: int, keys: int) -> int | None:
    """The sliding window of a causal mask, 0 if it has none, or None if it is not causal."""
    rows = np.unique(np.linspace(0, queries - 1, _SAMPLED_ROWS).astype(int))[:, None]
    visible = _visible(mask, rows, keys)
    if visible is None or keys < queries:
        return None
    distance = rows + (keys - queries) - np.arange(keys)
    window = int(visible[-1].sum())
    if not window or not np.array_equal(visible, (distance >= 0) & (distance < window)):
        return None
    return window if window < keys else 0


def hides_nothing(mask: Tensor, queries: int, keys: int) -> bool:
    """A padding mask is an input, so it hides something whatever the example holds."""
    if mask.from_input or mask.needs_gradient:
        return False
    visible = _visible(mask, np.array([[0], [queries // 2], [queries - 1]]), keys)
    return visible is not None and bool(visible.all())


def is_hiding(filler: Tensor | float) -> bool:
    try:
        return bool(np.all((_whole(filler) if isinstance(filler, Tensor) else filler) < _HIDING))
    except _UnknownValueError:
        return False


def _visible(mask: Tensor, rows: Array, keys: int) -> Array | None:
    """For the last sample and head. None if the values are unknown, or are a bias and no mask."""
    leading = [np.array(length - 1) for length in mask.shape[:-2]]
    try:
        with np.errstate(all="ignore"):
            values = _broadcast(mask, [*leading, rows, np.arange(keys)])
    except (_UnknownValueError, IndexError, RecursionError):
        return None
    values = np.broadcast_to(values, (len(rows), keys))
    if mask.type == "mask":
        return values
    visible: Array = values == 0
    return visible if (visible | (values < _HIDING)).all() else None


def _broadcast(tensor: Tensor, places: Places) -> Array:
    own = zip(places[len(places) - tensor.rank :], tensor.shape, strict=True)
    return _at(tensor, [place if length > 1 else np.array(0) for place, length in own])


def _whole(tensor: Tensor) -> Array:
    if tensor.size > _LARGEST_WHOLE:
        raise _UnknownValueError
    values = _at(tensor, list(np.indices(tensor.shape, sparse=True)))
    return np.broadcast_to(values, tensor.shape)


def _at(tensor: Tensor, places: Places) -> Array:
    evaluate = _EVALUATORS.get(tensor.op)
    if evaluate is None or tensor.exact == "indices":
        raise _UnknownValueError
    dtype = {"mask": bool, "index": np.int64}.get(tensor.type, np.float64)
    return np.asarray(evaluate(tensor, places)).astype(dtype)


def _input(tensor: Tensor, places: Places) -> Any:
    """An input is taken to describe whole sequences, with no padding."""
    if "mask" in tensor.path[-1] and tensor.rank <= 2:
        return 1
    if "position" in tensor.path[-1] and tensor.type == "index" and places:
        return places[-1]
    raise _UnknownValueError


def _weight(tensor: Tensor, places: Places) -> Any:
    if tensor.details["load"] is None:
        raise _UnknownValueError
    return tensor.details["load"]()[tuple(places)]


def _unravelled(places: Places, shape: Shape, new_shape: Shape) -> Places:
    flat = np.array(0)
    for place, length in zip(places, shape, strict=True):
        flat = flat * length + place
    return [np.asarray(own) for own in np.unravel_index(flat, new_shape)] if new_shape else []


def _reshape(tensor: Tensor, places: Places) -> Any:
    return _at(tensor.inputs[0], _unravelled(places, tensor.shape, tensor.inputs[0].shape))


def _transpose(tensor: Tensor, places: Places) -> Any:
    return _at(tensor.inputs[0], [places[axis] for axis in np.argsort(tensor.keys["axes"])])


def _slice(tensor: Tensor, places: Places) -> Any:
    axis, taken = tensor.details["axis"], tensor.details["places"]
    moved = taken.start + taken.step * places[axis]
    return _at(tensor.inputs[0], [*places[:axis], moved, *places[axis + 1 :]])


def _copy(tensor: Tensor, places: Places) -> Any:
    if tensor.exact not in ("contiguous", "concat"):
        raise _UnknownValueError
    return _at(tensor.inputs[0], places)


def _concat(tensor: Tensor, places: Places) -> Any:
    (axis,), start, values = tensor.keys["axes"], 0, np.array(0)
    for part in tensor.inputs:
        inside = np.clip(places[axis] - start, 0, part.shape[axis] - 1)
        own = _at(part, [*places[:axis], inside, *places[axis + 1 :]])
        values = np.where(places[axis] >= start, own, values)
        start += part.shape[axis]
    return values


def _gather(tensor: Tensor, places: Places) -> Any:
    """`axis` is the first of the adjacent axes that the indices replace."""
    table, *indices = tensor.inputs
    if tensor.exact == "coordinates":
        end, count = indices[0].rank - 1, indices[0].shape[-1]
        chosen = [_at(indices[0], [*places[:end], np.array(axis)]) for axis in range(count)]
        return _at(table, [*chosen, *places[end:]])
    if "axis" not in tensor.details:
        raise _UnknownValueError
    first = tensor.details["axis"]
    end = first + max(index.rank for index in indices)
    chosen = [
        _broadcast(index, places[first:end]) % length
        for index, length in zip(indices, table.shape[first:], strict=False)
    ]
    return _at(table, [*places[:first], *chosen, *places[end:]])


def _scan(tensor: Tensor, places: Places) -> Any:
    if tensor.exact != "cumsum":
        raise _UnknownValueError
    return np.cumsum(_whole(tensor.inputs[0]), tensor.keys["axes"][0])[tuple(places)]


def _elementwise(tensor: Tensor, places: Places) -> Any:
    if tensor.exact not in (*_UFUNCS, "arange", "tril", "triu"):
        raise _UnknownValueError
    values = [
        _broadcast(own, places) if isinstance(own, Tensor) else own for own in tensor.operands
    ]
    if tensor.exact == "arange":
        return values[0] + values[1] * places[0]
    if tensor.exact in ("tril", "triu"):
        above = places[-1] - places[-2] - values[1]
        return np.where(above <= 0 if tensor.exact == "tril" else above >= 0, values[0], 0)
    return _UFUNCS[tensor.exact](*values)


_EVALUATORS: dict[str, Callable[[Tensor, Places], Any]] = {
    "input": _input,
    "weight": _weight,
    "reshape": _reshape,
    "transpose": _transpose,
    "slice": _slice,
    "broadcast": lambda tensor, places: _broadcast(tensor.inputs[0], places),
    "copy": _copy,
    "concat": _concat,
    "gather": _gather,
    "scan": _scan,
    "elementwise": _elementwise,
}
