"""One call of an aten operator, as the tables of operators see it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from . import operators
from .graph import Graph, Shape, Tensor


@dataclass
class Call:
    graph: Graph
    # Without the overload, or the underscore of an in-place operator.
    name: str
    # By the schema's names and in its order, with defaults filled in. Tensors are the graph's.
    arguments: dict[str, Any]
    # The first argument as torch traced it, which has its strides.
    traced: Any
    # The shape and type of each result.
    results: list[tuple[Shape, str]]

    def __getitem__(self, key: int | str) -> Any:
        """An argument by its place, or by its name if the overload has it."""
        if isinstance(key, str):
            return self.arguments.get(key)
        return list(self.arguments.values())[key]

    @property
    def x(self) -> Tensor:
        first: Tensor = self[0]
        return first

    @property
    def shape(self) -> Shape:
        return self.results[0][0]

    @property
    def type(self) -> str:
        return self.results[0][1]

    @property
    def axis(self) -> int:
        """The `dim` argument, which is the last axis unless it is given."""
        return int(-1 if self["dim"] is None else self["dim"]) % max(self.x.rank, 1)

    @property
    def tensors(self) -> list[Tensor]:
        """Every tensor argument, those in lists too."""
        lists = [own if isinstance(own, list) else [own] for own in self.arguments.values()]
        return [own for items in lists for own in items if isinstance(own, Tensor)]

    def add(self, op: str, inputs: Iterable[Tensor | None], exact: str = "", **keys: Any) -> Tensor:
        present = [own for own in inputs if own is not None]
        return self.graph.add(op, present, self.shape, self.type, exact, **keys)

    def elementwise(self, exact: str, operands: Iterable[Tensor | float | None]) -> Tensor:
        present = [own for own in operands if isinstance(own, Tensor | int | float)]
        return operators.elementwise(self.graph, exact, present, self.shape, self.type)


# A rule gives None if it does not cover the call, which is then decomposed.
Rule = Callable[[Call], Tensor | Sequence[Tensor] | None]
