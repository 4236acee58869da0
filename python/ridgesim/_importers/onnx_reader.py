"""Reads an ONNX model into the graph.

Exporters compute shapes with operators (Shape, Gather, Concat), so shape inference and constant
folding need each other. Both are done node by node: each node's outputs are inferred from its
inputs' types and known values, and a node whose inputs are all small constants is evaluated.
"""

import functools
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import onnx
import onnx.inliner
from onnx import TensorProto, helper, numpy_helper

from .._core import InputError
from . import operators
from .graph import FLOATS, Graph, Path, Shape, Tensor, UnsupportedError
from .masks import Array
from .onnx_dimensions import input_shapes
from .onnx_inference import evaluate, infer
from .onnx_node import Node
from .onnx_operators import RULES
from .recognisers import fold_biases

# Enough for any shape or list of pads. Larger results are work that the model really does.
_LARGEST_FOLDED = 64
_DYNAMIC = ("If", "Loop", "Scan", "NonZero", "Compress", "Unique", "NonMaxSuppression")
_QUANTISED = ("Quant", "quant", "QLinear", "Integer", "NBits")


def read_model(path: str, dimensions: Mapping[str, int]) -> tuple[Graph, str, str]:
    """The graph, and the dimensions that were given and assumed, as text."""
    model = _load(path)
    stored = {own.name for own in model.graph.initializer}
    inputs = [own for own in model.graph.input if own.name not in stored]
    shapes, assumed = input_shapes(inputs, dimensions, path)
    reader = _Reader(model, path)
    try:
        for value, shape in zip(inputs, shapes, strict=True):
            reader.input(value.name, value.type.tensor_type.elem_type, shape)
        reader.graph.outputs = reader.run(model.graph)
    except UnsupportedError as error:
        raise InputError(f"{path}: {error}") from None
    except InputError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        # protobuf accepts a name that is not text, and an attribute of the wrong kind.
        raise InputError(f"{path}: is not valid ONNX ({error}); export it again") from error
    fold_biases(reader.graph)
    given, guessed = (", ".join(f"{k}={v}" for k, v in d.items()) for d in (dimensions, assumed))
    return reader.graph, given, guessed


def _load(path: str) -> Any:
    try:
        model = onnx.load(path, format="protobuf", load_external_data=False)
        if model.functions:
            model = onnx.inliner.inline_local_functions(model)
    except OSError:
        raise
    except Exception as error:
        raise InputError(
            f"{path}: is not an ONNX model, or is cut short; export or download it again"
        ) from error
    if not model.graph.node or not model.opset_import:
        raise InputError(f"{path}: holds no complete ONNX graph; export or download it again")
    return model


def _dtype(element: int) -> np.dtype[Any]:
    if element not in helper.get_all_tensor_dtypes() or element == TensorProto.STRING:
        raise UnsupportedError("has a tensor that does not hold numbers; import the numeric part")
    dtype: np.dtype[Any] = helper.tensor_dtype_to_np_dtype(element)
    return dtype


def _path(name: str) -> Path:
    return tuple(filter(None, name.replace("/", ".").split(".")))


def _module(node: Any, before: Path) -> Path:
    """torch's exporters name a node "/encoder/layer.0/MatMul", or list its modules. A node that
    an optimiser added has neither, and belongs with the one before."""
    for entry in node.metadata_props:
        if entry.key == "pkg.torch.onnx.name_scopes":
            return _path(["", *entry.value.split("'")[1::2]][-2:][0])
    return _path(node.name.rpartition("/")[0]) if "/" in node.name else before


class _Reader:
    def __init__(self, model: Any, path: str):
        self.graph, self._path = Graph(), path
        versions = [own.version for own in model.opset_import if own.domain in ("", "ai.onnx")]
        self._opset = max(versions, default=1)
        elements = [own.data_type for own in model.graph.initializer if len(own.dims) > 1]
        self._is_16_bit = elements.count(TensorProto.FLOAT) < sum(
            map(elements.count, (TensorProto.FLOAT16, TensorProto.BFLOAT16))
        )
        # By ONNX's name for each value.
        self._tensors: dict[str, Tensor] = {}
        self._types: dict[str, Any] = {}
        self._constants: dict[str, Array] = {}

    def input(self, name: str, element: int, shape: Shape) -> None:
        self._tensors[name] = self.graph.input(name, shape, self._type(element))
        self._types[name] = helper.make_tensor_type_proto(element, shape)

    def run(self, graph: Any) -> list[Tensor]:
        for stored in graph.initializer:
            self._stored(stored.name, stored, _path(stored.name), may_train=True)
        for node in graph.node:
            self.graph.path = _module(node, self.graph.path)
            try:
                self._node(node)
            except UnsupportedError as error:
                name = node.name or next(iter(node.output), "")
                raise InputError(
                    f"{self._path}: {node.op_type}, at node '{name}', {error}"
                ) from None
        return [self._tensor(own.name) for own in graph.output]

    def _tensor(self, name: str) -> Tensor:
        if name not in self._tensors:
            raise UnsupportedError(
                f"needs '{name}', which nothing makes before it; export it again"
            )
        return self._tensors[name]

    def _type(self, element: int) -> str:
        if (kind := _dtype(element).kind) in "biu":
            return "mask" if kind == "b" else "index"
        return "fp32" if self._is_16_bit and _dtype(element).itemsize >= 4 else "value"

    def _stored(self, name: str, stored: Any, path: Path, may_train: bool = False) -> None:
        def load() -> Array:
            try:
                return np.asarray(numpy_helper.to_array(stored))
            except (ValueError, TypeError) as error:
                raise InputError(f"{self._path}: '{name}' is damaged; export it again") from error

        shape, type = tuple(stored.dims), self._type(stored.data_type)
        is_embedded = stored.data_location != TensorProto.EXTERNAL
        values: Callable[[], Array] | None = functools.cache(load) if is_embedded else None
        trained = may_train and type in FLOATS and bool(shape)
        self._tensors[name] = self.graph.weight(path, shape, type, trained, values)
        self._types[name] = helper.make_tensor_type_proto(stored.data_type, shape)
        if values is not None and math.prod(shape) <= _LARGEST_FOLDED:
            self._constants[name] = values()

    def _folded(self, name: str, values: Any) -> None:
        self._stored(
            name, numpy_helper.from_array(np.asarray(values)), (*self.graph.path, "constant")
        )

    def _node(self, node: Any) -> None:
        kind, names = node.op_type, [name for name in node.input if name]
        inputs = [self._tensor(name) for name in names]
        attributes = {own.name: helper.get_attribute_value(own) for own in node.attribute}
        is_constant = all(
            name in self._constants and (tensor.size < 2 or not tensor.keys.get("trained"))
            for name, tensor in zip(names, inputs, strict=True)
        ) and not kind.startswith("Random")
        if any(part in kind for part in _QUANTISED):
            raise UnsupportedError(
                "is quantised. Import the model from before it was quantised, and set job.dtype"
            )
        if node.domain not in ("", "ai.onnx") or not onnx.defs.has(kind, self._opset):
            raise UnsupportedError(
                "is not a standard ONNX operator. Export the model with standard operators only, "
                "without a runtime's graph optimisations"
            )
        if kind == "Constant" and "value" in attributes and node.output:
            self._stored(node.output[0], attributes["value"], (*self.graph.path, "constant"))
        elif kind == "If" and is_constant:
            self._branch(node, attributes, bool(self._constants[names[0]].all()))
        elif kind in _DYNAMIC and (not is_constant or kind in ("Loop", "Scan")):
            raise UnsupportedError(operators.DEPENDS_ON_DATA)
        elif kind in _DYNAMIC:
            self._evaluate(node)
        else:
            self._operator(node, attributes, is_constant)

    def _branch(self, node: Any, attributes: dict[str, Any], condition: bool) -> None:
        """A branch on shapes is settled by the dimensions."""
        branch = attributes["then_branch" if condition else "else_branch"]
        for name, inner, tensor in zip(node.output, branch.output, self.run(branch), strict=True):
            self._tensors[name], self._types[name] = tensor, self._types[inner.name]
            if inner.name in self._constants:
                self._constants[name] = self._constants[inner.name]

    def _operator(self, node: Any, attributes: dict[str, Any], is_constant: bool) -> None:
        kind = node.op_type
        if kind not in (*RULES, "Shape", "Size") and not is_constant:
            raise UnsupportedError(operators.UNKNOWN)
        results = self._infer(node)
        # An exporter that transposes a weight gives it a name such as "onnx::MatMul_787".
        for name in node.input:
            if "::" in name and self._tensors[name].op == "weight":
                self._tensors[name].path = (*self.graph.path, "weight")
        inputs = [self._tensors[name] if name else None for name in node.input]
        if kind in ("Shape", "Size"):
            shape = self._tensors[node.input[0]].shape[
                attributes.get("start") : attributes.get("end")
            ]
            sizes = np.array(shape, np.int64)
            self._folded(node.output[0], sizes if kind == "Shape" else sizes.prod())
        elif is_constant and all(math.prod(shape) <= _LARGEST_FOLDED for shape, _ in results):
            self._evaluate(node)
        elif kind in RULES:
            constants = [self._constants.get(name) for name in node.input]
            made = RULES[kind](
                Node(self.graph, kind, self._opset, attributes, inputs, constants, results)
            )
            tensors = [made] if isinstance(made, Tensor) else made
            self._tensors.update(zip(node.output, tensors, strict=False))
        else:
            raise UnsupportedError(operators.UNKNOWN)

    def _infer(self, node: Any) -> list[tuple[Shape, str]]:
        types = {name: self._types[name] for name in node.input if name}
        inferred = infer(node, types, self._constants, self._opset)
        results = []
        for name in filter(None, node.output):
            own = inferred.get(name, onnx.TypeProto()).tensor_type
            if not own.HasField("shape") or not all(d.HasField("dim_value") for d in own.shape.dim):
                raise UnsupportedError(operators.DEPENDS_ON_DATA)
            self._types[name] = inferred[name]
            results.append((tuple(d.dim_value for d in own.shape.dim), self._type(own.elem_type)))
        return results

    def _evaluate(self, node: Any) -> None:
        values = evaluate(node, self._constants, self._opset)
        for name, own in zip(node.output, values, strict=False):
            self._folded(name, own)
