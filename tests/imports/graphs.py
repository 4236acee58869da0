"""Reads what the importers write, and checks it against the format's rules without the core."""

import math
import re
from collections import Counter

import numpy as np
import yaml
from ridgesim import _importers


class Saved:
    """A saved graph. Making one checks it."""

    def __init__(self, text):
        self.text = text
        self.document = yaml.safe_load(text)
        self.blocks = self.document["graph"]["blocks"]
        self.entries = [(own, b.get("repeat", 1)) for b in self.blocks for own in b["tensors"]]
        self.tensors = {own["name"]: own for own, _ in self.entries}
        self._check()

    @property
    def repeats(self):
        return [block.get("repeat", 1) for block in self.blocks]

    @property
    def counts(self):
        """How often each operator runs. An elementwise one counts under its function."""
        counts = Counter()
        for own, repeat in self.entries:
            counts[own.get("function", own["op"])] += repeat
        return counts

    @property
    def parameters(self):
        return sum(
            repeat * math.prod(shape(own))
            for own, repeat in self.entries
            if own["op"] == "weight" and own.get("trained", True)
        )

    def all(self, op):
        return [own for own, _ in self.entries if own["op"] == op]

    def input_shapes(self, tensor):
        return [shape(self.tensors[name]) for name in tensor.get("inputs", [])]

    @property
    def flops(self):
        """As torch counts them, so attention is whole whatever its mask."""
        return sum(repeat * _flops(own, self.input_shapes(own)) for own, repeat in self.entries)

    def _check(self):
        assert len(self.tensors) == len(self.entries)
        assert len({block["name"] for block in self.blocks}) == len(self.blocks)
        earlier, used = set(), set()
        for place, block in enumerate(self.blocks):
            names, made = {own["name"] for own in block["tensors"]}, set()
            assert names >= set(block.get("outputs", []))
            for own in block["tensors"]:
                inputs = own.get("inputs", [])
                assert re.fullmatch(r"[A-Za-z_]\w*", own["name"])
                assert own.get("shape") != [] and 0 not in shape(own) and len(shape(own)) <= 8
                assert own["op"] != "input" or place == 0
                if own["op"] == "carry":
                    assert block["repeat"] > 1 and inputs[0] in earlier and inputs[1] in names
                else:
                    assert all(name in earlier or name in made for name in inputs), own
                assert _fits(own, shape(own), self.input_shapes(own)), (own, self.input_shapes(own))
                made.add(own["name"])
                used.update(inputs)
            earlier |= names
            used.update(block.get("outputs", []))
        assert all(own["op"] == "input" or name in used for name, own in self.tensors.items())


def from_torch(module, inputs, keywords=None):
    return Saved(_importers.import_module(module, inputs, keywords, "model"))


def from_file(path, **dimensions):
    return Saved(_importers.import_file(str(path), dimensions))


def shape(tensor):
    return tuple(tensor.get("shape", ()))


def _flops(tensor, inputs):
    size = math.prod(shape(tensor))
    match tensor["op"]:
        case "linear" | "matmul":
            return 2 * size * inputs[0][-1]
        case "convolution":
            positions = math.prod(inputs[0]) if tensor.get("transposed") else size
            return 2 * positions * math.prod(inputs[1][1:])
        case "attention":
            q, k, v = inputs[:3]
            return 2 * math.prod(q[:-1]) * k[-2] * (q[-1] + v[-1])
    return 0


def _fits(tensor, out, inputs):
    """Whether the shapes follow the operator's rule."""
    axes, x = tensor.get("axes", []), inputs[0] if inputs else None
    assert all(0 <= axis < len(x) for axis in axes)

    def apart_from_axes(own):
        return [length for axis, length in enumerate(own) if axis not in axes]

    match tensor["op"]:
        case "input" | "weight":
            return not inputs
        case "carry":
            return inputs == [out, out]
        case "linear":
            fits_bias = inputs[2:] in ([], [out[-1:]])
            return x[:-1] == out[:-1] and math.prod(inputs[1]) == x[-1] * out[-1] and fits_bias
        case "matmul":
            b = inputs[1]
            return x[-1] == b[-2] and out == (*np.broadcast_shapes(x[:-2], b[:-2]), x[-2], b[-1])
        case "attention":
            q, k, v, *bias = inputs
            scores = (*q[:-1], k[-2])
            return (
                (q[:-3], q[-1], q[-3] % k[-3], k[:-1]) == (k[:-3], k[-1], 0, v[:-1])
                and out == (*q[:-1], v[-1])
                and np.broadcast_shapes(scores, *bias) == scores
            )
        case "convolution":
            wide, narrow = (x, out) if tensor.get("transposed") else (out, x)
            channels = (wide[1], narrow[1] // tensor.get("groups", 1))
            return len(x) == len(out) == len(inputs[1]) and inputs[1][:2] == channels
        case "pooling":
            return len(x) == len(out) and tensor["window"] >= 1
        case "gather":
            return len(inputs) >= 2
        case "scatter":
            return out == x and len(inputs) >= 2
        case "scan" | "softmax":
            return out == x and len(axes) == 1
        case "top_k":
            return apart_from_axes(out) == apart_from_axes(x) and len(axes) == 1
        case "reshape":
            return math.prod(out) == math.prod(x)
        case "transpose":
            return sorted(axes) == list(range(len(x))) and out == tuple(x[axis] for axis in axes)
        case "slice":
            return out != x and all(a <= b for a, b in zip(out, x, strict=True))
        case "broadcast":
            return np.broadcast_shapes(x, out) == out and math.prod(out) > math.prod(x)
        case "copy":
            return len(x) == len(out)
        case "concat":
            return out[axes[0]] == sum(own[axes[0]] for own in inputs) and all(
                apart_from_axes(own) == apart_from_axes(out) for own in inputs
            )
        case "elementwise":
            return (
                np.broadcast_shapes(*inputs) == out if inputs else tensor["function"] == "compare"
            )
        case "reduce":
            return axes and out == tuple(1 if axis in axes else n for axis, n in enumerate(x))
        case "rmsnorm" | "layernorm":
            return out == x and axes == list(range(axes[0], len(x)))
        case "batchnorm":
            return out == x and all(own == x[1:2] for own in inputs[1:])
        case "rope":
            return out == x and len(inputs) == 3
        case "cross_entropy":
            return out == () and x[:-1] == inputs[1]
    return False
