"""Turns in-place operators into plain ones, by tracking what each tensor has become."""

from .graph import Graph, Tensor


class Mutations:
    def __init__(self, graph: Graph):
        self._graph = graph
        self._became: dict[Tensor, Tensor] = {}

    def current(self, tensor: Tensor) -> Tensor:
        """A view of a tensor that was written since is taken again."""
        if not self._became:
            return tensor
        while tensor in self._became:
            tensor = self._became[tensor]
        if not tensor.is_view or (base := self.current(tensor.inputs[0])) is tensor.inputs[0]:
            return tensor
        view = self._graph.add(
            tensor.op, [base], tensor.shape, "", "", tensor.details, **tensor.keys
        )
        self._became[tensor] = view
        return view

    def write(self, target: Tensor, values: Tensor) -> None:
        """Writing through a view also changes the tensor that it views."""
        if values is target or (values.is_view and _base(values) is _base(target)):
            return
        base = _base(target)
        if target.behind({"reshape"}) is base:
            self._became[base] = self._graph.reshape(values, base.shape)
            return
        # Assigning to a slice is one kernel, and not a copy followed by a scatter.
        source = values.inputs[0] if values.exact == "contiguous" else values
        self._became[base] = self._graph.add("scatter", [base, source], base.shape)


def _base(tensor: Tensor) -> Tensor:
    while tensor.is_view:
        tensor = tensor.inputs[0]
    return tensor
