"""Reads an exported PyTorch program into the graph."""

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch.export.graph_signature import InputKind, OutputKind
from torch.fx.node import map_aggregate, map_arg
from torch.utils._pytree import tree_leaves

from .._core import InputError
from . import operators
from .aten_call import Call
from .aten_compute import COMPUTE, pointwise
from .aten_decompose import decomposed
from .aten_layout import LAYOUT
from .graph import Graph, Path, Shape, Tensor, UnsupportedError
from .mutations import Mutations

_RULES = COMPUTE | LAYOUT
_WRAPPERS = ("wrap_with_set_grad_enabled", "wrap_with_autocast")
_BRANCHES = ("cond", "while_loop")
_CHECKS = ("_assert", "sym_constrain", "_print", "_record_function")


def read_program(program: Any, label: str, names: Sequence[str] = (), hidden: int = 0) -> Graph:
    """`names` are the inputs'. Paths lose their first `hidden` parts, which are a wrapper's."""
    stored = {**program.state_dict, **program.constants}
    reader = _Reader(label, _is_16_bit(stored.values()), hidden)
    graph, tied, input_names = reader.graph, {}, iter(names)
    placeholders = [node for node in program.graph.nodes if node.op == "placeholder"]
    arguments = []
    for node, spec in zip(placeholders, program.graph_signature.input_specs, strict=True):
        traced = node.meta.get("val")
        if not isinstance(traced, torch.Tensor):
            arguments.append(traced)
        elif spec.kind == InputKind.USER_INPUT:
            arguments.append(graph.input(next(input_names, node.name), *reader.describe(traced)))
        else:
            values = stored[spec.target]
            if id(values) not in tied:
                path = tuple(spec.target.split("."))[hidden:] or ("constant",)
                tied[id(values)] = reader.weight(path, values)
            arguments.append(tied[id(values)])
    results = reader.run(program.graph_module, arguments)
    for result, spec in zip(results, program.graph_signature.output_specs, strict=True):
        if isinstance(result, InputError):
            raise result
        if isinstance(result, Tensor) and spec.kind == OutputKind.USER_OUTPUT:
            graph.outputs.append(result)
    return graph


def _is_16_bit(tensors: Iterable[Any]) -> bool:
    sizes: Counter[bool] = Counter()
    for tensor in tensors:
        if isinstance(tensor, torch.Tensor) and tensor.is_floating_point():
            sizes[tensor.element_size() < 4] += tensor.numel()
    return sizes[True] > sizes[False]


def _whole(size: Any) -> Any:
    """A dynamic size is the example's. One that has no example depends on data."""
    if not isinstance(size, torch.SymInt | torch.SymFloat | torch.SymBool):
        return size
    if size.node.hint is None:
        raise UnsupportedError(operators.DEPENDS_ON_DATA)
    return size.node.hint


class _Reader:
    """A node's value is a tensor, a Python value, a list of them, or the error that using it
    would be: a number read from a tensor does no harm if it only feeds an assertion."""

    def __init__(self, label: str, is_16_bit: bool, hidden: int):
        self.graph = Graph()
        self._mutations = Mutations(self.graph)
        self._label, self._is_16_bit, self._hidden = label, is_16_bit, hidden
        self._decompositions: dict[str, Any] = {}
        # The operators being decomposed, outermost first.
        self._open: list[Any] = []

    def describe(self, traced: Any) -> tuple[Shape, str]:
        shape = tuple(int(_whole(length)) for length in traced.shape)
        if traced.is_complex():
            raise UnsupportedError("works on complex numbers. Write it with pairs of real ones")
        if not traced.is_floating_point():
            return shape, "mask" if traced.dtype == torch.bool else "index"
        return shape, "fp32" if self._is_16_bit and traced.element_size() >= 4 else "value"

    def weight(self, path: Path, values: Any) -> Tensor | InputError:
        trained = isinstance(values, torch.nn.Parameter) and values.requires_grad
        is_known = not trained and not values.is_meta
        load = (lambda: values.detach().cpu().double().numpy()) if is_known else None
        try:
            return self.graph.weight(path, *self.describe(values), trained, load)
        except UnsupportedError as error:
            return InputError(f"{self._label}: '{'.'.join(path)}' {error}")

    def run(self, module: Any, arguments: Iterable[Any]) -> list[Any]:
        values: dict[Any, Any] = {}
        given = iter(arguments)

        def value(node: Any) -> Any:
            own = values[node]
            return self._mutations.current(own) if isinstance(own, Tensor) else own

        for node in module.graph.nodes:
            if node.op == "placeholder":
                values[node] = next(given)
            elif node.op == "get_attr":
                own = operator.attrgetter(node.target)(module)
                is_tensor = isinstance(own, torch.Tensor)
                values[node] = self.weight(("constant",), own) if is_tensor else own
            elif node.op == "call_function":
                if not self._open and (stack := node.meta.get("nn_module_stack")):
                    path = next(reversed(stack.values()))[0]
                    self.graph.path = tuple(filter(None, path.split(".")))[self._hidden :]
                try:
                    values[node] = self._call(node, *map_arg((node.args, node.kwargs), value))
                except UnsupportedError as error:
                    raise self._error(node.target, str(error)) from None
        return list(tree_leaves(map_arg(node.args[0], value)))

    def _error(self, target: Any, reason: str) -> InputError:
        module = f"module '{'.'.join(self.graph.path)}'" if self.graph.path else "the top module"
        return InputError(f"{self._label}: {[*self._open, target][0]}, in {module}, {reason}")

    def _call(self, node: Any, args: Any, kwargs: Any) -> Any:
        target, traced = node.target, node.meta.get("val")
        name = getattr(target, "__name__", "")
        if name.startswith(_CHECKS):
            return None
        if target is operator.getitem and isinstance(args[0], list):
            if args[1] < len(args[0]):
                return args[0][args[1]]
            return self._error(node.args[0].target, "has a further result that cannot be imported")
        if name in _WRAPPERS:
            return self._wrapped(args, name == _WRAPPERS[0] and not args[0])
        if name in _BRANCHES:
            raise UnsupportedError(operators.DEPENDS_ON_DATA)
        errors = [own for own in tree_leaves([args, kwargs]) if isinstance(own, InputError)]
        if isinstance(traced, torch.SymInt | torch.SymFloat | torch.SymBool | int | float):
            try:
                return errors[0] if errors else _whole(traced)
            except UnsupportedError as error:
                return self._error(target, str(error))
        if errors:
            raise errors[0]
        if not isinstance(target, torch._ops.OpOverload):
            raise UnsupportedError(operators.UNKNOWN)
        return self._operator(node, args, kwargs)

    def _wrapped(self, args: Any, stops_gradients: bool) -> list[Any]:
        """The body of a `no_grad` or an `autocast` block."""
        place = next(i for i, own in enumerate(args) if isinstance(own, torch.fx.GraphModule))
        return [
            operators.elementwise(self.graph, "detach", [own], own.shape, own.type)
            if stops_gradients and isinstance(own, Tensor) and own.needs_gradient
            else own
            for own in self.run(args[place], args[place + 1 :])
        ]

    def _operator(self, node: Any, args: Any, kwargs: Any) -> Any:
        target, traced = node.target, node.meta.get("val")
        schema, name = target._schema, target.overloadpacket.__name__
        given = dict(zip((own.name for own in schema.arguments), args, strict=False)) | kwargs
        arguments = {
            own.name: given.get(own.name, own.default_value)
            for own in schema.arguments
            if not own.is_out
        }
        first = next(iter(node.args), None)
        results = traced if isinstance(traced, list | tuple) else [traced]
        call = Call(
            self.graph,
            name if name.endswith("__") else name.removesuffix("_"),
            arguments,
            first.meta.get("val") if isinstance(first, torch.fx.Node) else None,
            [self.describe(own) for own in results if isinstance(own, torch.Tensor)],
        )
        if not call.results:
            raise UnsupportedError(operators.UNKNOWN)
        rule = _RULES.get(call.name) if target.namespace == "aten" else None
        if rule is None and torch.Tag.pointwise in target.tags and len(call.results) == 1:
            rule = pointwise
        made = (rule and rule(call)) or self._decompose(node, args, kwargs)
        made = [made] if isinstance(made, Tensor) else list(made)
        written = [own.name for own in schema.arguments if own.alias_info and own.is_write]
        if written and torch.Tag.inplace_view not in target.tags and len(made) == 1:
            self._mutations.write(given[written[0]], made[0])
        return made if isinstance(traced, list | tuple) else made[0]

    def _decompose(self, node: Any, args: Any, kwargs: Any) -> list[Any]:
        """Every layer makes the same calls, so each is traced once."""
        if node.target in self._open:
            raise UnsupportedError(operators.UNKNOWN)
        examples = []

        def example(source: Any) -> Any:
            traced = source.meta["val"]
            if not isinstance(traced, torch.Tensor):
                return _whole(traced)
            shape, strides = (list(map(_whole, own)) for own in (traced.shape, traced.stride()))
            examples.append((shape, strides, traced.dtype))
            return torch.empty_strided(shape, strides, dtype=traced.dtype, device="meta")

        meta = map_arg((node.args, node.kwargs), example)
        meta = map_aggregate(meta, lambda own: "meta" if isinstance(own, torch.device) else own)
        key = repr((node.target, meta, examples))
        if key not in self._decompositions:
            self._decompositions[key] = decomposed(node.target, *meta)
        tensors = [own for own in tree_leaves([args, kwargs]) if isinstance(own, Tensor)]
        self._open.append(node.target)
        results = self.run(self._decompositions[key], tensors)
        self._open.pop()
        return results
