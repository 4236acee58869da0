"""The aten operators that compute. Those that are not here are decomposed into ones that are."""

from . import operators
from .aten_call import Call, Rule
from .graph import Tensor

# Pointwise operators that the graph knows by another name.
_ALIASES = operators.by_name({
    "subtract": "sub", "multiply": "mul", "divide true_divide": "div",
    "negative": "neg", "__and__ __iand__ bitwise_and logical_and": "and",
    "__or__ __ior__ bitwise_or logical_or": "or", "__xor__ bitwise_xor logical_xor": "xor",
    "bitwise_not logical_not": "not", "clip clamp_min clamp_max nan_to_num": "clamp",
    "__lshift__ __rshift__ bitwise_left_shift bitwise_right_shift": "shift", "sgn": "sign",
    "greater": "gt", "less": "lt", "greater_equal": "ge", "less_equal": "le", "not_equal": "ne",
    "isneginf isposinf": "isinf", "_prelu_kernel": "prelu",
})  # fmt: skip


def pointwise(call: Call) -> Tensor:
    exact = _ALIASES.get(call.name, call.name)
    operands = list(call.arguments.values())
    if exact in ("add", "sub", "div"):
        operands = operands[:2]
        exact = "floor_divide" if call["rounding_mode"] else exact
    if exact == "prelu":
        channels = (operands[1].size,) + (1,) * (call.x.rank - 2)
        operands[1] = call.graph.reshape(operands[1], channels)
    return call.elementwise(exact, operands)


def _detach(call: Call) -> Tensor:
    return call.elementwise("detach", [call.x]) if call.x.needs_gradient else call.x


def _dropout(call: Call) -> Tensor:
    return call.elementwise("dropout", [call.x]) if call["p"] and call["train"] else call.x


def _linear(call: Call) -> Tensor:
    return operators.matmul(call.graph, call.x, call.graph.swap(call[1]), call["bias"])


def _add_product(call: Call) -> Tensor:
    return operators.matmul(call.graph, call[1], call[2], call.x if call["beta"] else None)


def _grouped_product(call: Call) -> Tensor | None:
    """Rows sorted by expert, times each expert's matrix. The work is the same however they fall,
    so they are spread evenly over as many experts as divide them."""
    graph, rows, experts = call.graph, call.x, call[1]
    if (rows.rank, experts.rank) != (2, 3) or call["bias"]:
        return None
    groups = max(own for own in range(1, experts.shape[0] + 1) if rows.shape[0] % own == 0)
    rows = graph.reshape(rows, (groups, rows.shape[0] // groups, rows.shape[1]))
    product = operators.matmul(graph, rows, graph.slice(experts, 0, range(groups)))
    return graph.reshape(product, call.shape)


def _attention(call: Call) -> Tensor:
    inputs = [call[0], call[1], call[2], call["attn_mask"] or call["attn_bias"]]
    return operators.attention(call.graph, inputs, bool(call["is_causal"]))


def _convolution(call: Call) -> Tensor:
    graph, weight = call.graph, call[1]
    batch = (1,) * (weight.rank - call.x.rank)
    inputs = [graph.reshape(call.x, batch + call.x.shape), *call.tensors[1:]]
    keys = {
        "groups": call["groups"],
        "transposed": "transpose" in call.name or bool(call["transposed"]),
    }
    result = graph.add("convolution", inputs, batch + call.shape, call.type, **keys)
    return graph.reshape(result, call.shape)


def _pooling(call: Call) -> Tensor:
    kernel = call["kernel_size"]
    if kernel is not None and len(kernel) == 1:
        kernel = kernel * next(int(letter) for letter in call.name if letter.isdigit())
    return operators.pooling(call.graph, call.x, call.shape, kernel)


def _interpolation(taps: int) -> Rule:
    """Each output value reads `taps` input values along each spatial axis."""
    return lambda call: operators.pooling(
        call.graph, call.x, call.shape, [taps] * (call.x.rank - 2)
    )


def _norm(call: Call) -> Tensor:
    op = "rmsnorm" if "rms" in call.name else "layernorm"
    inputs = [call.x, call["weight"], call["bias"]]
    return operators.norm(call.graph, op, inputs, -len(call["normalized_shape"]))


def _group_norm(call: Call) -> Tensor:
    groups = call["num_groups"] or call["group"] or call.x.shape[1]
    inputs = [call.x, call["weight"], call["bias"]]
    return operators.norm(call.graph, "layernorm", inputs, 1, groups)


def _along_axis(call: Call, op: str, exact: str) -> Tensor:
    x = call.graph.reshape(call.x, call.x.shape or (1,))
    result = call.graph.add(op, [x], x.shape, call.type, exact, axes=(call.axis,))
    return call.graph.reshape(result, call.shape)


def _softmax(call: Call) -> Tensor:
    """With a wider `dtype` it is still one kernel."""
    exact = "log_softmax" if "log" in call.name else "softmax"
    return _along_axis(call, "softmax", exact)


def _reduce(call: Call) -> Tensor | list[Tensor]:
    if call["other"]:
        return call.elementwise(f"{call.name}imum", call.tensors)
    axes = [call["dim"]] if isinstance(call["dim"], int) else call["dim"] or []
    reduced = operators.reduce(call.graph, call.name, call.x, axes, call.shape, call.type)
    if call.results[-1][1] == "index" and len(call.results) == 2:
        return operators.with_indices(call.graph, reduced)
    return [reduced] * len(call.results)


def _top_k(call: Call) -> list[Tensor]:
    values = call.graph.add("top_k", [call.x], call.shape, axes=(call.axis,))
    return operators.with_indices(call.graph, values)[-len(call.results) :]


def _histogram(call: Call) -> Tensor:
    bins = call.elementwise("fill", [0])
    return call.add("scatter", [bins, call.x])


def _embedding_bag(call: Call) -> Tensor:
    """Gathers the rows, and adds each into its bag."""
    rows = call.graph.add("gather", call.tensors[:2], (*call[1].shape, call.shape[-1]))
    return call.add("scatter", [call.elementwise("fill", [0]), call[2], rows])


def _cross_entropy(call: Call) -> Tensor | None:
    """The classes are on axis 1, and the graph has them last."""
    if call.shape or call[1].type != "index":
        return None
    logits = call.x
    if logits.rank > 2:
        logits = call.graph.transpose(logits, [0, *range(2, logits.rank), 1])
    return call.add("cross_entropy", [logits, call[1]])


def _outer(call: Call) -> Tensor:
    column = call.graph.reshape(call.x, (call.x.size, 1))
    return call.elementwise("mul", [column, call[1]])


COMPUTE: dict[str, Rule] = operators.by_name({
    " ".join([*operators.FUNCTION_OF, *_ALIASES]): pointwise,
    "rsub": lambda call: call.elementwise("sub", [call[1], call.x]),
    "masked_fill": lambda call: call.elementwise("where", [call[1], call[2], call.x]),
    "detach": _detach,
    "dropout feature_dropout alpha_dropout feature_alpha_dropout native_dropout": _dropout,
    "linear": _linear,
    "matmul mm bmm mv dot": lambda call: operators.matmul(call.graph, call.x, call[1]),
    "addmm baddbmm": _add_product,
    "_grouped_mm": _grouped_product,
    "outer": _outer,
    "einsum": lambda call: operators.einsum(call.graph, call[0], call[1]),
    "scaled_dot_product_attention _scaled_dot_product_flash_attention "
    "_scaled_dot_product_flash_attention_for_cpu _scaled_dot_product_efficient_attention "
    "_scaled_dot_product_cudnn_attention": _attention,
    "convolution _convolution conv1d conv2d conv3d conv_transpose1d conv_transpose2d "
    "conv_transpose3d": _convolution,
    " ".join(
        f"{kind}_pool{rank}d{suffix}"
        for kind in ("max", "avg", "adaptive_max", "adaptive_avg", "_adaptive_avg")
        for rank in "123"
        for suffix in ("", "_with_indices")
    ): _pooling,
    "upsample_nearest1d upsample_nearest2d upsample_nearest3d _upsample_nearest_exact1d "
    "_upsample_nearest_exact2d _upsample_nearest_exact3d": _interpolation(1),
    "upsample_linear1d upsample_bilinear2d upsample_trilinear3d": _interpolation(2),
    "upsample_bicubic2d": _interpolation(4),
    "layer_norm native_layer_norm rms_norm _fused_rms_norm": _norm,
    "group_norm native_group_norm instance_norm": _group_norm,
    "batch_norm native_batch_norm _native_batch_norm_legit _native_batch_norm_legit_no_training "
    "_native_batch_norm_legit_functional": lambda call: call.add("batchnorm", call.tensors),
    "softmax _softmax _safe_softmax log_softmax _log_softmax": _softmax,
    "sum mean prod max min amax amin aminmax argmax argmin any all var std var_mean std_mean norm "
    "linalg_vector_norm logsumexp nansum count_nonzero": _reduce,
    "cumsum cumprod logcumsumexp": lambda call: _along_axis(call, "scan", call.name),
    "topk sort argsort": _top_k,
    "embedding_bag _embedding_bag _embedding_bag_forward_only": _embedding_bag,
    "histc": _histogram,
    "cross_entropy_loss": _cross_entropy,
})  # fmt: skip
