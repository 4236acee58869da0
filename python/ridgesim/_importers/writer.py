"""Names the blocks and their tensors, and writes them as the YAML that the core reads."""

import re
from collections import Counter
from typing import Any

import yaml

from .._core import InputError
from .blocks import Block, fold
from .graph import Graph, Path, Tensor
from .recognisers import recognise

_HIGHEST_RANK = 8
_DEFAULTS = {"trained": True, "causal": False, "window": 0, "groups": 1, "transposed": False}
# These take their module's name as it is, and the rest add what they do.
_MAIN = frozenset({"linear", "convolution", "gather", "rmsnorm", "layernorm", "batchnorm"})


class _Line(dict[str, Any]):
    """A mapping that is written on one line."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(
    _Line, lambda dumper, line: dumper.represent_mapping("tag:yaml.org,2002:map", line, True)
)


class _Names:
    """Makes identifiers, and numbers those that are taken."""

    def __init__(self) -> None:
        self._taken = {"null", "Null", "NULL"}
        self._counts: Counter[str] = Counter()

    def new(self, *parts: str) -> str:
        name = stem = re.sub(r"[^A-Za-z0-9]+", "_", "_".join(parts)).strip("_") or "tensor"
        if stem[0].isdigit():
            name = stem = f"layer_{stem}"
        while name in self._taken:
            self._counts[stem] += 1
            name = f"{stem}_{self._counts[stem]}"
        self._taken.add(name)
        return name


def to_yaml(graph: Graph, name: str, description: str) -> str:
    """Recognises, folds and writes the graph, which it uses up."""
    graph.outputs = [tensor for tensor in graph.outputs if tensor.size]
    graph.tensors = [own for own in graph.tensors if own.size or own.op != "input"]
    recognise(graph)
    _check(graph, name)
    first = next(tensor for tensor in graph.tensors if tensor.op == "input")
    batch = first.shape[0] if first.rank else 1
    tokens = first.size if first.rank == 2 and first.type == "index" else batch
    blocks = fold(graph)
    block_names, tensor_names = _Names(), _Names()
    names = {}
    # The repeated blocks have the first choice of names, as they are what most readers look for.
    for block in sorted(blocks, key=lambda block: -block.repeat):
        paths = Counter(own.path for own in block.tensors)
        for own in block.tensors:
            names[own] = tensor_names.new(*_name_parts(own, block.path, paths[own.path] == 1))
    entries = [_block_entry(block, block_names.new(block.name), names) for block in blocks]
    document = {
        "name": name,
        "description": description,
        "graph": {"batch": batch, "tokens": tokens, "blocks": entries},
    }
    return yaml.dump(
        document, None, _Dumper, default_flow_style=None, sort_keys=False, width=1 << 30
    )


def _check(graph: Graph, name: str) -> None:
    if not any(tensor.op == "input" for tensor in graph.tensors):
        raise InputError(f"{name}: has no input; a model needs at least one tensor as its input")
    if not graph.outputs or all(own.op in ("input", "weight") for own in graph.tensors):
        raise InputError(f"{name}: computes no tensor that it returns, so there is nothing to time")
    for tensor in graph.tensors:
        where = f"{name}: a tensor in '{'.'.join(tensor.path) or name}'"
        if tensor.rank > _HIGHEST_RANK:
            raise InputError(f"{where} has {tensor.rank} axes; reshape it to {_HIGHEST_RANK}")
        if not tensor.size or not all(source.size for source in tensor.inputs):
            raise InputError(f"{where} is empty; give the inputs sizes that leave it elements")


def _name_parts(tensor: Tensor, block_path: Path, is_alone: bool) -> Path:
    if tensor.op == "carry":
        return ("hidden",)
    inside = tensor.path[: len(block_path)] == block_path
    path = (tensor.path[len(block_path) :] if inside else tensor.path)[-4:]
    if path and (is_alone or tensor.op in _MAIN or tensor.op in ("input", "weight")):
        return path
    return (*path, tensor.exact if tensor.op in ("elementwise", "reduce") else tensor.op)


def _block_entry(block: Block, name: str, names: dict[Tensor, str]) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": name}
    if block.repeat > 1:
        entry["repeat"] = block.repeat
    if block.outputs:
        entry["outputs"] = [names[tensor] for tensor in block.outputs]
    entry["tensors"] = [_tensor_entry(tensor, names) for tensor in block.tensors]
    return entry


def _tensor_entry(tensor: Tensor, names: dict[Tensor, str]) -> _Line:
    line = _Line(name=names[tensor], op=tensor.op)
    for key, value in tensor.keys.items():
        if value != _DEFAULTS.get(key):
            line[key] = list(value) if isinstance(value, tuple) else value
    if tensor.inputs:
        line["inputs"] = [names[source] for source in tensor.inputs]
    if tensor.shape:
        line["shape"] = list(tensor.shape)
    if tensor.type != "value":
        line["type"] = tensor.type
    return line
