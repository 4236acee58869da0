"""ONNX's operators, as the graph's own."""

import math

from onnx import numpy_helper

from . import operators
from .graph import Tensor
from .onnx_node import Node, Rule

_POINTWISE = operators.by_name({
    "Add Sum Mean": "add", "Sub": "sub", "Neg": "neg", "Where": "where", "Mul": "mul", "Div": "div",
    "Reciprocal": "reciprocal", "PRelu": "prelu", "Equal": "eq", "Less": "lt", "LessOrEqual": "le",
    "Greater": "gt", "GreaterOrEqual": "ge", "And BitwiseAnd": "and", "Or BitwiseOr": "or",
    "Xor BitwiseXor": "xor", "Not BitwiseNot": "not", "BitShift": "shift", "Floor": "floor",
    "Ceil": "ceil", "Round": "round", "Sign": "sign", "IsNaN": "isnan", "IsInf": "isinf",
    "Mod": "remainder", "Relu ThresholdedRelu": "relu", "LeakyRelu": "leaky_relu", "Clip": "clamp",
    "Abs": "abs", "Max": "maximum", "Min": "minimum", "HardSigmoid": "hardsigmoid", "Gelu": "gelu",
    "Sigmoid": "sigmoid", "HardSwish": "hardswish", "Mish": "mish", "Swish": "silu", "Pow": "pow",
    "Sqrt": "sqrt", "Erf": "erf", "Tanh": "tanh",
}) | {
    kind: kind.lower()
    for kind in (
        "Exp", "Log", "Sin", "Cos", "Tan", "Asin", "Acos", "Atan", "Sinh", "Cosh", "Asinh", "Acosh",
        "Atanh", "Elu", "Selu", "Celu", "Softplus", "Softsign",
    )
}  # fmt: skip


def _pointwise(node: Node) -> Tensor:
    operands = [node.operand(place) for place, own in enumerate(node.inputs) if own is not None]
    exact = _POINTWISE[node.kind]
    is_whole = exact == "div" and node.type == "index"
    return node.elementwise("floor_divide" if is_whole else exact, operands)


def _identity(node: Node) -> Tensor:
    """Exporters store equal weights once, and name the others with this."""
    x = node[0]
    if x.op != "weight":
        return x
    return node.graph.weight(node.graph.path, x.shape, x.type, x.keys["trained"], x.details["load"])


def _dropout(node: Node) -> Tensor:
    is_active = any(node.numbers("", 2)) and node.numbers("", 1) != [0]
    return node.elementwise("dropout", [node[0]]) if is_active else node[0]


def _triangle(node: Node) -> Tensor:
    exact = "triu" if node.attributes.get("upper", 1) else "tril"
    return node.elementwise(exact, [node[0], *(node.numbers("k", 1) or [0])])


def _fill(node: Node) -> Tensor:
    value = node.attributes.get("value")
    return node.elementwise("fill", [numpy_helper.to_array(value).item() if value else 0])


def _slice(node: Node) -> Tensor:
    starts, ends = node.numbers("starts", 1), node.numbers("ends", 2)
    axes = node.numbers("axes", 3) or range(len(starts))
    steps = node.numbers("steps", 4) or [1] * len(starts)
    x = node[0]
    for start, end, axis, step in zip(starts, ends, axes, steps, strict=True):
        x = node.graph.slice(x, axis, range(x.shape[axis])[start:end:step])
    return x


def _split(node: Node) -> list[Tensor]:
    axis = node.axis(0)
    return node.graph.split(node[0], axis, [shape[axis] for shape, _ in node.results])


def _gather(node: Node) -> Tensor:
    axis, index = node.axis(0), node.operand(1)
    if isinstance(index, Tensor):
        return node.add("gather", node.tensors, details={"axis": axis})
    start = int(index) % node[0].shape[axis]
    return node.graph.reshape(node.graph.slice(node[0], axis, range(start, start + 1)), node.shape)


def _gemm(node: Node) -> Tensor:
    a, b = (
        node.graph.swap(node[place]) if node.attributes.get(key) else node[place]
        for place, key in enumerate(("transA", "transB"))
    )
    return operators.matmul(node.graph, a, b, node.optional(2))


def _convolution(node: Node) -> Tensor:
    groups, transposed = node.attributes.get("group", 1), node.kind == "ConvTranspose"
    return node.add("convolution", node.tensors, groups=groups, transposed=transposed)


def _resize(node: Node) -> Tensor:
    taps = {b"nearest": 1, b"cubic": 4}.get(node.attributes.get("mode", b"nearest"), 2)
    kernel = [taps for old, new in zip(node[0].shape, node.shape, strict=True) if old != new]
    return operators.pooling(node.graph, node[0], node.shape, kernel)


def _softmax(node: Node) -> Tensor:
    """Before opset 13 it covered every axis from `axis` on."""
    x, exact = node[0], "softmax" if node.kind == "Softmax" else "log_softmax"
    axis = node.axis(-1 if node.opset >= 13 else 1)
    if node.opset < 13:
        x = node.graph.reshape(x, (*x.shape[:axis], math.prod(x.shape[axis:])))
    result = node.graph.add("softmax", [x], x.shape, exact=exact, axes=(axis,))
    return node.graph.reshape(result, node.shape)


def _reduce(node: Node) -> Tensor:
    axes = [node.axis(0)] if node.kind.startswith("Arg") else node.numbers("axes", 1)
    if not axes and node.attributes.get("noop_with_empty_axes"):
        return node[0]
    exact = node.kind.removeprefix("Reduce").lower()
    return operators.reduce(node.graph, exact, node[0], axes, node.shape, node.type)


def _batch_norm(node: Node) -> Tensor:
    for statistic in node.tensors[3:]:
        if statistic.op == "weight":
            statistic.keys["trained"] = statistic.needs_gradient = False
    return node.add("batchnorm", node.tensors)


def _group_norm(node: Node) -> Tensor:
    groups = node.attributes.get("num_groups", node.shape[1])
    return operators.norm(node.graph, "layernorm", node.inputs, 1, groups)


def _in_heads(node: Node, x: Tensor, key: str) -> Tensor:
    """[batch, length, heads * d] as [batch, heads, length, d]."""
    if x.rank == 4:
        return x
    heads = node.attributes[key]
    return node.graph.swap(node.graph.reshape(x, (*x.shape[:2], heads, x.shape[2] // heads)), 1, 2)


def _as_result(node: Node, heads: Tensor) -> Tensor:
    if len(node.shape) == 4:
        return heads
    return node.graph.reshape(node.graph.swap(heads, 1, 2), node.shape)


def _attention(node: Node) -> list[Tensor]:
    q = _in_heads(node, node[0], "q_num_heads")
    cache = [_in_heads(node, node[place], "kv_num_heads") for place in (1, 2)]
    for place, new in enumerate(cache):
        if (past := node.optional(4 + place)) is not None:
            shape = (*new.shape[:2], past.shape[2] + new.shape[2], new.shape[3])
            cache[place] = operators.concat(node.graph, [past, new], 2, shape, new.type)
    causal = bool(node.attributes.get("is_causal"))
    heads = operators.attention(node.graph, [q, *cache, node.optional(3)], causal)
    return [_as_result(node, heads), *cache]


def _rope(node: Node) -> Tensor:
    graph, x, tables = node.graph, _in_heads(node, node[0], "num_heads"), []
    for table in node.tensors[1:3]:
        if (positions := node.optional(3)) is not None:
            table = graph.add("gather", [table, positions], (*positions.shape, table.shape[-1]))
        tables.append(graph.reshape(table, (table.shape[0], 1, *table.shape[1:])))
    return _as_result(node, graph.add("rope", [x, *tables], x.shape))


RULES: dict[str, Rule] = operators.by_name({
    " ".join(_POINTWISE): _pointwise,
    "Identity": _identity,
    "Dropout": _dropout,
    "Trilu": _triangle,
    "Cast CastLike": lambda node: operators.cast(node.graph, node[0], node.type),
    "ConstantOfShape": _fill,
    "Range": lambda node: node.elementwise("arange", node.numbers("", 0) + node.numbers("", 2)),
    "RandomNormal RandomNormalLike RandomUniform RandomUniformLike EyeLike": lambda node: (
        node.elementwise("random", [])
    ),
    "Reshape Flatten Squeeze Unsqueeze": lambda node: node.graph.reshape(node[0], node.shape),
    "Transpose": lambda node: node.graph.transpose(
        node[0], node.attributes.get("perm", range(node[0].rank)[::-1])
    ),
    "Expand": lambda node: node.graph.broadcast(node[0], node.shape),
    "Slice": _slice,
    "Split": _split,
    "Concat": lambda node: operators.concat(
        node.graph, node.tensors, node.attributes["axis"], node.shape, node.type
    ),
    "Pad Tile DepthToSpace SpaceToDepth": lambda node: node.add("copy", [node[0]]),
    "Gather": _gather,
    "GatherElements": lambda node: node.add("gather", node.tensors),
    "GatherND": lambda node: node.add(
        "gather", node.tensors, "" if node.attributes.get("batch_dims") else "coordinates"
    ),
    "Scatter ScatterElements ScatterND": lambda node: node.add("scatter", node.tensors),
    "CumSum": lambda node: node.add(
        "scan", [node[0]], "cumsum", axes=(node.numbers("", 1)[0] % node[0].rank,)
    ),
    "TopK": lambda node: operators.with_indices(
        node.graph, node.add("top_k", [node[0]], axes=(node.axis(-1),))
    ),
    "MatMul": lambda node: operators.matmul(node.graph, node[0], node[1]),
    "Gemm": _gemm,
    "Einsum": lambda node: operators.einsum(
        node.graph, node.attributes["equation"].decode(), node.tensors
    ),
    "Attention": _attention,
    "RotaryEmbedding": _rope,
    "Conv ConvTranspose": _convolution,
    "MaxPool AveragePool LpPool GlobalMaxPool GlobalAveragePool GlobalLpPool": lambda node: (
        operators.pooling(node.graph, node[0], node.shape, node.attributes.get("kernel_shape"))
    ),
    "Resize Upsample": _resize,
    "Softmax LogSoftmax": _softmax,
    "ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceL1 ReduceL2 ReduceSumSquare "
    "ReduceLogSum ReduceLogSumExp ArgMax ArgMin": _reduce,
    "LayerNormalization": lambda node: operators.norm(
        node.graph, "layernorm", node.inputs, node.axis(-1)
    ),
    "RMSNormalization": lambda node: operators.norm(
        node.graph, "rmsnorm", node.inputs, node.axis(-1)
    ),
    "GroupNormalization InstanceNormalization": _group_norm,
    "BatchNormalization": _batch_norm,
})  # fmt: skip
