"""The tensor graph that every reader builds, and that the recognisers and the folder rework."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

Shape = tuple[int, ...]
Path = tuple[str, ...]

VIEWS = frozenset({"reshape", "transpose", "slice", "broadcast"})
FLOATS = frozenset({"value", "fp32"})


class UnsupportedError(Exception):
    """Why an operator cannot be imported, and the cure. The reader adds where it is."""


@dataclass(eq=False, slots=True, repr=False)
class Tensor:
    """One tensor, and the operator that makes it. `op` to `keys` are what the file holds."""

    op: str
    inputs: list[Tensor]
    shape: Shape
    type: str
    keys: dict[str, Any]
    # The module that makes it. An input's or a weight's path ends with its own name.
    path: Path
    # The exact operation, which `op` blurs: "rsqrt", "mean", "contiguous".
    exact: str = ""
    # What the recognisers need and the file leaves out, such as where a slice starts.
    details: dict[str, Any] = field(default_factory=dict)
    needs_gradient: bool = False
    from_input: bool = False
    use_count: int = 0

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_view(self) -> bool:
        """A top-k's indices are written as a reshape of its values, and are not a view."""
        return self.op in VIEWS and self.exact != "indices"

    @property
    def operands(self) -> list[Tensor | float]:
        """An elementwise operator's inputs, with its Python scalars back in their places."""
        operands: list[Tensor | float] = list(self.inputs)
        for place, scalar in self.details.get("scalars", {}).items():
            operands.insert(place, scalar)
        return operands

    def behind(self, kinds: Collection[str]) -> Tensor:
        """The nearest ancestor, along first inputs, whose `op` and `exact` are not in `kinds`."""
        tensor = self
        while tensor.inputs and (tensor.op in kinds or tensor.exact in kinds):
            tensor = tensor.inputs[0]
        return tensor


class Graph:
    """Tensors in execution order. The methods that add a view leave out one that does nothing."""

    def __init__(self) -> None:
        self.tensors: list[Tensor] = []
        self.outputs: list[Tensor] = []
        # The module that new tensors belong to.
        self.path: Path = ()

    def add(
        self,
        op: str,
        inputs: Iterable[Tensor],
        shape: Sequence[int],
        type: str = "",
        exact: str = "",
        details: dict[str, Any] | None = None,
        **keys: Any,
    ) -> Tensor:
        """The type is the first input's unless it is given."""
        own = list(inputs)
        type = type or own[0].type
        tensor = Tensor(op, own, tuple(shape), type, keys, self.path, exact, details or {})
        tensor.from_input = op == "input" or any(source.from_input for source in own)
        tensor.needs_gradient = (
            type in FLOATS
            and keys.get("function") != "compare"
            and (keys.get("trained", False) or any(source.needs_gradient for source in own))
        )
        self.tensors.append(tensor)
        return tensor

    def input(self, name: str, shape: Shape, type: str) -> Tensor:
        tensor = self.add("input", [], shape, type)
        tensor.path = (name,)
        return tensor

    def weight(
        self, path: Path, shape: Shape, type: str, trained: bool, load: Callable[[], Any] | None
    ) -> Tensor:
        """`load` gives the values, where they are known: a constant may be a causal mask."""
        tensor = self.add("weight", [], shape, type, "", {"load": load}, trained=trained)
        tensor.path = path
        return tensor

    def reshape(self, x: Tensor, shape: Sequence[int]) -> Tensor:
        if x.shape != tuple(shape) and x.op == "reshape" and x.is_view:
            x = x.inputs[0]
        return x if x.shape == tuple(shape) else self.add("reshape", [x], shape)

    def transpose(self, x: Tensor, axes: Sequence[int]) -> Tensor:
        order = [axis % x.rank for axis in axes]
        if x.op == "transpose" and order != sorted(order):
            x, order = x.inputs[0], [x.keys["axes"][axis] for axis in order]
        if order == sorted(order):
            return x
        return self.add("transpose", [x], [x.shape[axis] for axis in order], axes=tuple(order))

    def swap(self, x: Tensor, first: int = -2, second: int = -1) -> Tensor:
        if x.rank < 2:
            return x
        axes = list(range(x.rank))
        axes[first], axes[second] = axes[second], axes[first]
        return self.transpose(x, axes)

    def slice(self, x: Tensor, axis: int, places: range) -> Tensor:
        axis %= x.rank
        if len(places) == x.shape[axis]:
            return x if places.step > 0 else self.add("copy", [x], x.shape)
        shape = (*x.shape[:axis], len(places), *x.shape[axis + 1 :])
        return self.add("slice", [x], shape, details={"axis": axis, "places": places})

    def split(self, x: Tensor, axis: int, lengths: Iterable[int]) -> list[Tensor]:
        parts, start = [], 0
        for length in lengths:
            parts.append(self.slice(x, axis, range(start, start + length)))
            start += length
        return parts

    def broadcast(self, x: Tensor, shape: Sequence[int]) -> Tensor:
        if math.prod(shape) == x.size:
            return self.reshape(x, shape)
        return self.add("broadcast", [x], shape)

    def prune(self) -> None:
        """Drops what no output needs, apart from the inputs, and counts each tensor's uses."""
        for tensor in self.tensors:
            tensor.use_count = 0
        for tensor in self.outputs:
            tensor.use_count += 1
        for tensor in reversed(self.tensors):
            if tensor.use_count:
                for source in tensor.inputs:
                    source.use_count += 1
        self.tensors = [own for own in self.tensors if own.use_count or own.op == "input"]

    def rewrite(self, *rules: Callable[[Graph, Tensor], Tensor | None]) -> None:
        """Offers each tensor to the rules, in order. One that returns a tensor replaces it."""
        old, self.tensors = self.tensors, []
        replaced: dict[Tensor, Tensor] = {}
        for tensor in old:
            tensor.inputs = [replaced.get(source, source) for source in tensor.inputs]
            self.tensors.append(tensor)
            for rule in rules:
                self.path = tensor.path
                if (new := rule(self, tensor)) is not None:
                    new.use_count = max(new.use_count, tensor.use_count)
                    replaced[tensor] = new
                    break
        self.outputs = [replaced.get(tensor, tensor) for tensor in self.outputs]
        self.prune()
