"""Gives a size to each symbolic dimension of an ONNX model's inputs."""

import numbers
import re
from collections.abc import Mapping, Sequence
from typing import Any

from onnx import TensorProto

from .._core import InputError
from .graph import Shape

_INTEGERS = (TensorProto.INT32, TensorProto.INT64)
_SEQUENCE_LENGTH = 128
_SEQUENCE_LIKE = re.compile("seq|length|token|time", re.IGNORECASE)


def input_shapes(
    inputs: Sequence[Any], given: Mapping[str, int], path: str
) -> tuple[list[Shape], dict[str, int]]:
    """The inputs' shapes, and the sizes that had to be assumed."""
    declared = [_declared(own, path) for own in inputs]
    names = list(dict.fromkeys(own for shape in declared for own in shape if isinstance(own, str)))
    _check(given, names, path)
    leading = {shape[0] for shape in declared if shape}
    # Whatever its name, the second axis of a matrix of tokens is a sequence.
    sequences = {
        shape[1]
        for shape, own in zip(declared, inputs, strict=True)
        if len(shape) == 2 and own.type.tensor_type.elem_type in _INTEGERS
    }
    sizes, assumed = {name: int(size) for name, size in given.items()}, {}
    # A name such as "past_length + length" follows from its terms.
    for name in sorted(names, key=lambda name: "+" in name):
        terms = [term.strip() for term in name.split("+")]
        if name in sizes:
            continue
        if len(terms) > 1 and all(term in sizes or term.isdigit() for term in terms):
            sizes[name] = sum(int(sizes.get(term, term)) for term in terms)
        elif "batch" not in name.lower() and (_SEQUENCE_LIKE.search(name) or name in sequences):
            sizes[name] = assumed[name] = _SEQUENCE_LENGTH
        elif "batch" in name.lower() or name in leading:
            sizes[name] = assumed[name] = 1
    if missing := [name for name in names if name not in sizes]:
        raise InputError(
            f"{path}: does not say how large {', '.join(missing)} should be; give each a size, as "
            f"in {missing[0]}=224"
        )
    shapes = [tuple(sizes[own] if isinstance(own, str) else own for own in s) for s in declared]
    return shapes, assumed


def _declared(value: Any, path: str) -> list[int | str]:
    """A dimension that has neither a size nor a name is named after its input and its axis."""
    if not value.type.tensor_type.HasField("shape"):
        raise InputError(
            f"{path}: the input '{value.name}' is not a tensor of a known rank; export the model "
            "with tensors as its inputs"
        )
    return [
        own.dim_value
        if own.HasField("dim_value") and own.dim_value >= 0
        else own.dim_param or f"{value.name}_{axis}"
        for axis, own in enumerate(value.type.tensor_type.shape.dim)
    ]


def _check(given: Mapping[str, int], names: list[str], path: str) -> None:
    if not isinstance(given, Mapping):
        raise InputError(f"dimensions: is {given!r}; give a dict, such as {{'batch_size': 8}}")
    for name, size in given.items():
        if name not in names:
            real = f"its dimensions are {', '.join(names)}" if names else "all its sizes are fixed"
            raise InputError(f"{path}: has no dimension named '{name}'; {real}")
        # A cache of earlier tokens may be empty.
        least = 0 if "past" in name else 1
        if not isinstance(size, numbers.Integral) or not least <= size < 1 << 31:
            raise InputError(f"{name}: {size!r} is not a size; give a whole number from {least} up")
