"""Cuts the graph into blocks, and keeps one repeat of each run."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from .graph import Graph, Path, Tensor
from .repeats import PRODUCTS, Repeats, Run, common_path


@dataclass
class Block:
    name: str
    # The module that holds it, which its tensors' names leave out.
    path: Path
    tensors: list[Tensor]
    repeat: int = 1
    outputs: list[Tensor] = field(default_factory=list)


def fold(graph: Graph) -> list[Block]:
    """Uses up the graph: its tensors are rewired to read the repeats that are kept."""
    _hoist_shared(graph)
    repeats = Repeats(graph)
    operators, returned = repeats.operators, dict.fromkeys(graph.outputs)
    blocks = [Block("start", (), [own for own in graph.tensors if own.op == "input"])]
    # For a tensor of a run's last repeat, the same tensor in the repeat that is kept.
    kept: dict[Tensor, Tensor] = {}
    private: set[Tensor] = set()
    done = 0
    for run in repeats.runs():
        _add_unrepeated(blocks, operators[done : run.start])
        blocks.append(_repeated(repeats, run, private))
        last = operators[run.end - run.period : run.end]
        kept.update(zip(last, operators[run.start :], strict=False))
        for own in last:
            if kept[own] in returned:
                del returned[own]
        done = run.end
    _add_unrepeated(blocks, operators[done:])
    # A block returns every repeat's copy of an output, so the last alone is returned by a view.
    for own in [own for own in returned if own in kept]:
        view = Tensor("reshape", [own], own.shape, own.type, {}, ("output",))
        _add_unrepeated(blocks, [view])
        returned[view] = None
    _merge_weightless(blocks)
    _declare_weights(blocks, private, [own for own in returned if own.op == "weight"])
    for block in blocks:
        block.outputs = [own for own in block.tensors if own in returned]
        for tensor in block.tensors:
            tensor.inputs = [kept.get(source, source) for source in tensor.inputs]
    if len(blocks) > 1 and blocks[-1].name == "between":
        blocks[-1].name = "end"
    return [block for block in blocks if block.tensors]


def _hoist_shared(graph: Graph) -> None:
    """A mask or a bias that the first layer makes for all the others would keep it from folding."""
    readers: defaultdict[Tensor, set[Path]] = defaultdict(set)
    before_products, hoisted = set[Tensor](), set[Tensor]()
    for tensor in graph.tensors:
        if tensor.op not in PRODUCTS and before_products.issuperset(tensor.inputs):
            before_products.add(tensor)
        for source in tensor.inputs:
            readers[source].add(_layer_of(tensor))
    for tensor in reversed(graph.tensors):
        layer = _layer_of(tensor) if tensor.op != "weight" else ()
        if tensor in hoisted or (layer and tensor in before_products and len(readers[tensor]) > 2):
            hoisted.update([tensor, *tensor.inputs])
            if layer:
                tensor.path = tuple(part for part in tensor.path if not part.isdigit())
    graph.tensors.sort(key=lambda tensor: tensor not in hoisted)


def _repeated(repeats: Repeats, run: Run, private: set[Tensor]) -> Block:
    middle = run.start + run.period
    first = repeats.operators[run.start : middle]
    carries: dict[tuple[Tensor, Tensor], Tensor] = {}
    for tensor, following in zip(first, repeats.operators[middle:], strict=False):
        for place, (source, carried) in enumerate(
            zip(tensor.inputs, following.inputs, strict=True)
        ):
            if run.start <= repeats.place.get(carried, -1) < middle:
                carry = Tensor("carry", [source, carried], source.shape, source.type, {}, ())
                tensor.inputs[place] = carries.setdefault((source, carried), carry)
            elif source.op == "weight" and repeats.is_private(source, run.start, middle):
                private.add(source)
    weighted = [own for own in first if any(source in private for source in own.inputs)]
    path = common_path([own.path for own in weighted or first])
    numbers = [place for place, part in enumerate(path) if part.isdigit()]
    name = "_".join(path[: numbers[-1]] if numbers else path) or "layers"
    return Block(name, path, [*carries.values(), *first], run.count)


def _layer_of(tensor: Tensor) -> Path:
    """The outermost numbered module that holds the tensor, if one does."""
    for place, part in enumerate(tensor.path):
        if part.isdigit():
            return tensor.path[: place + 1]
    return ()


def _has_weights(tensors: list[Tensor]) -> bool:
    return any(source.op == "weight" for own in tensors for source in own.inputs)


def _layers(operators: list[Tensor]) -> Iterator[tuple[Path, list[Tensor]]]:
    """A layer with no weights is not worth a block, and counts as lying between layers."""
    for path, group in itertools.groupby(operators, _layer_of):
        tensors = list(group)
        yield path if _has_weights(tensors) else (), tensors


def _add_unrepeated(blocks: list[Block], operators: list[Tensor]) -> None:
    for path, tensors in _layers(operators):
        if path:
            blocks.append(Block("_".join(path), path, tensors))
        elif blocks[-1].name in ("start", "between"):
            blocks[-1].tensors += tensors
        else:
            blocks.append(Block("between", (), tensors))


def _merge_weightless(blocks: list[Block]) -> None:
    """What lies between two layers and has no weights, such as a join, goes with one of them."""
    for place in range(len(blocks) - 2, 0, -1):
        before, block, after = blocks[place - 1 : place + 2]
        if block.name != "between" or _has_weights(block.tensors):
            continue
        if before.repeat == 1:
            before.tensors += blocks.pop(place).tensors
        elif after.repeat == 1:
            after.tensors[:0] = blocks.pop(place).tensors


def _declare_weights(blocks: list[Block], private: set[Tensor], returned: list[Tensor]) -> None:
    """Puts each before its first user, or before the repeats that share it."""
    declared: set[Tensor] = set()
    unrepeated = blocks[0]
    for block in blocks:
        unrepeated = block if block.repeat == 1 else unrepeated
        operators, block.tensors = block.tensors, []
        for tensor in operators:
            for source in tensor.inputs:
                if source.op == "weight" and source not in declared:
                    declared.add(source)
                    (block if source in private else unrepeated).tensors.append(source)
            block.tensors.append(tensor)
    unrepeated.tensors += [own for own in returned if own not in declared]
