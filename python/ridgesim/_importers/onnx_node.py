"""One ONNX node, as the table of operators sees it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from . import operators
from .graph import Graph, Shape, Tensor, UnsupportedError
from .masks import Array


@dataclass
class Node:
    graph: Graph
    kind: str
    opset: int
    attributes: dict[str, Any]
    # None where an optional input is left out.
    inputs: list[Tensor | None]
    # The values of the inputs that are small constants.
    constants: list[Array | None]
    # The shape and type of each output.
    results: list[tuple[Shape, str]]

    def __getitem__(self, place: int) -> Tensor:
        tensor = self.optional(place)
        assert tensor is not None, "ONNX's shape inference has checked the required inputs"
        return tensor

    def optional(self, place: int) -> Tensor | None:
        return self.inputs[place] if place < len(self.inputs) else None

    @property
    def tensors(self) -> list[Tensor]:
        return [own for own in self.inputs if own is not None]

    @property
    def shape(self) -> Shape:
        return self.results[0][0]

    @property
    def type(self) -> str:
        return self.results[0][1]

    def axis(self, default: int) -> int:
        return int(self.attributes.get("axis", default)) % max(self[0].rank, 1)

    def numbers(self, name: str, place: int) -> list[Any]:
        """A list that early opsets have as an attribute, and later ones as an input."""
        if self.optional(place) is None:
            return list(self.attributes.get(name, []))
        values = self.constants[place]
        if values is None:
            raise UnsupportedError(operators.DEPENDS_ON_DATA)
        return list(values.ravel().tolist())

    def operand(self, place: int) -> Tensor | float:
        """A constant of one element is a scalar."""
        values = self.constants[place]
        return values.item() if values is not None and values.size == 1 else self[place]

    def add(self, op: str, inputs: Iterable[Tensor], exact: str = "", **keys: Any) -> Tensor:
        return self.graph.add(op, inputs, self.shape, self.type, exact, **keys)

    def elementwise(self, exact: str, operands: Sequence[Tensor | float]) -> Tensor:
        """A scalar that was a tensor may have added axes."""
        tensors = [own for own in operands if isinstance(own, Tensor)]
        shape = operators.broadcast_shape(tensors) if tensors else self.shape
        result = operators.elementwise(self.graph, exact, operands, shape, self.type)
        return self.graph.reshape(result, self.shape)


Rule = Callable[[Node], Tensor | Sequence[Tensor]]
