"""The aten operators that view, copy, select or fill tensors."""

import math

import torch

from . import operators
from .aten_call import Call, Rule
from .graph import Tensor


def _contiguous(call: Call) -> Tensor:
    return call.graph.add("copy", [call.x], call.x.shape, exact="contiguous")


def _reshape(call: Call) -> Tensor:
    """It copies if no strides give the new shape."""
    x = call.x
    if not call.traced.is_contiguous():
        try:
            torch.empty_strided(x.shape, call.traced.stride(), device="meta").view(call.shape)
        except RuntimeError:
            x = _contiguous(call)
    return call.graph.reshape(x, call.shape)


def _view(call: Call) -> Tensor | None:
    is_plain = call.x.size == math.prod(call.shape) and call.x.type == call.type
    return call.graph.reshape(call.x, call.shape) if is_plain else None


def _make_contiguous(call: Call) -> Tensor:
    layout = call["memory_format"] or torch.contiguous_format
    return call.x if call.traced.is_contiguous(memory_format=layout) else _contiguous(call)


def _to(call: Call) -> Tensor:
    if call["copy"] and call.x.type == call.type:
        return _contiguous(call)
    return operators.cast(call.graph, call.x, call.type)


def _copy(call: Call) -> Tensor:
    source = call.graph.broadcast(call[1], call.shape)
    if source.type != call.type:
        return operators.cast(call.graph, source, call.type)
    return call.add("copy", [source], "contiguous")


def _moved(call: Call) -> Tensor:
    """`repeat` may add axes."""
    ones = (1,) * (len(call.shape) - call.x.rank)
    return call.add("copy", [call.graph.reshape(call.x, ones + call.x.shape)], call.name)


def _pad(call: Call) -> Tensor:
    return _moved(call) if any(call[1]) else call.x


def _slice(call: Call) -> Tensor:
    places = range(call.x.shape[call.axis])[call["start"] : call["end"] : call["step"]]
    return call.graph.slice(call.x, call.axis, places)


def _select(call: Call, index: int) -> Tensor:
    index %= call.x.shape[call.axis]
    row = call.graph.slice(call.x, call.axis, range(index, index + 1))
    return call.graph.reshape(row, call.shape)


def _split(call: Call) -> list[Tensor]:
    return call.graph.split(call.x, call.axis, [shape[call.axis] for shape, _ in call.results])


def _stack(call: Call) -> Tensor:
    shape = list(call.shape)
    shape[call["dim"]] = 1
    parts = [call.graph.reshape(part, shape) for part in call[0]]
    return operators.concat(call.graph, parts, call["dim"], call.shape, call.type)


def _index(call: Call) -> Tensor:
    axes = [axis for axis, index in enumerate(call[1]) if index is not None]
    is_adjacent = axes[-1] - axes[0] == len(axes) - 1
    return call.add("gather", call.tensors, details={"axis": axes[0]} if is_adjacent else {})


def _scatter(call: Call) -> Tensor:
    """The values come last, and a scalar among them becomes a fill."""
    values = next((call[key] for key in ("values", "src", "source") if call[key]), None)
    indices = [own for own in call.tensors[1:] if own is not values]
    if len(indices) == 1 and indices[0].type == "mask" and values and values.size == 1:
        ones = (1,) * (call.x.rank - indices[0].rank - len(call[1]) + 1)
        mask = call.graph.reshape(indices[0], indices[0].shape + ones)
        return call.elementwise("where", [mask, call.graph.reshape(values, ()), call.x])
    if values is None:
        values = operators.elementwise(call.graph, "fill", [0], indices[-1].shape, call.type)
    return call.add("scatter", [call.x, *indices, values])


def _arange(call: Call) -> Tensor:
    return call.elementwise("arange", [call["start"] or 0, call["step"] or 1])


def _full(call: Call) -> Tensor:
    value = call["value"] if call["fill_value"] is None else call["fill_value"]
    if isinstance(value, Tensor):
        return _copy(call)
    return call.elementwise("fill", [call[0] if value is None else value])


LAYOUT: dict[str, Rule] = operators.by_name({
    "alias lift_fresh lift_fresh_copy resolve_conj resolve_neg positive": lambda call: call.x,
    "view view_as _unsafe_view squeeze unsqueeze unflatten": _view,
    "reshape reshape_as flatten ravel": _reshape,
    "contiguous": _make_contiguous,
    "clone": _contiguous,
    "to _to_copy type_as": _to,
    "copy": _copy,
    "permute": lambda call: call.graph.transpose(call.x, call[1]),
    "transpose swapaxes swapdims": lambda call: call.graph.swap(call.x, call[1], call[2]),
    "t mT": lambda call: call.graph.swap(call.x),
    "expand expand_as broadcast_to": lambda call: call.graph.broadcast(call.x, call.shape),
    "slice": _slice,
    "select": lambda call: _select(call, call["index"]),
    "unbind": lambda call: [_select(call, index) for index in range(len(call.results))],
    "split split_with_sizes chunk unsafe_split unsafe_chunk": _split,
    "repeat tile roll flip pixel_shuffle pixel_unshuffle": _moved,
    "pad constant_pad_nd reflection_pad1d reflection_pad2d reflection_pad3d replication_pad1d "
    "replication_pad2d replication_pad3d": _pad,
    "cat concat concatenate": lambda call: operators.concat(
        call.graph, call[0], call["dim"], call.shape, call.type
    ),
    "stack": _stack,
    "embedding": lambda call: call.add("gather", call.tensors, details={"axis": 0}),
    "index_select": lambda call: call.add("gather", call.tensors, details={"axis": call.axis}),
    "index _unsafe_index": _index,
    "gather take take_along_dim": lambda call: call.add("gather", call.tensors),
    "index_put _unsafe_index_put index_add index_copy index_fill index_reduce scatter scatter_add "
    "scatter_reduce slice_scatter select_scatter masked_scatter": _scatter,
    "arange": _arange,
    "zeros zeros_like new_zeros zero empty empty_like new_empty empty_strided new_empty_strided "
    "empty_permuted": lambda call: call.elementwise("fill", [0]),
    "ones ones_like new_ones": lambda call: call.elementwise("fill", [1]),
    "full full_like new_full fill scalar_tensor": _full,
    "rand rand_like randn randn_like randint randint_like uniform linspace eye": lambda call: (
        call.elementwise("random", [])
    ),
})  # fmt: skip
