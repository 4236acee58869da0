"""The kernels that are timed. Each group is there to pin down some of a chip's constants."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch.nn import functional

Call = Callable[[], object]
_TYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}
_HEAD_DIM = 128


@dataclass(frozen=True)
class Case:
    """`keys` are the columns of its row. A `sustained` one runs until the power has settled."""

    kernel: str
    keys: dict[str, Any]
    sustained: bool = False


def _products(width: int, cold: Callable[[int], int]) -> Iterator[dict[str, int]]:
    # Squares give the launch and the rate, and few rows give the memory's speed.
    sides = [width // 32, width // 8, width // 4, width // 2, width]
    shapes = [(side, side, side) for side in sides]
    shapes += [(rows, 2 * width, width) for rows in (1, 16, 64, 256)]
    # Short sums expose the cost of a tile, long ones that of splitting, and odd sizes of padding.
    shapes += [(width, width, width // 16), (width // 16, width // 16, 4 * width)]
    shapes += [(width // 2, 3 * width, width // 2), (width // 2, width // 2, 2 * width)]
    shapes += [(width // 2 + 72, width + 136, width // 2 - 40)]
    for m, n, k in shapes:
        yield {"m": m, "n": n, "k": k, "weight_copies": cold(n * k)}


def _attention(width: int) -> Iterator[dict[str, Any]]:
    heads = max(4, width // 256)
    for phase, batch, q_len, kv_len in [
        ("prefill", 8, width // 16, width // 16),
        ("prefill", 2, width // 4, width // 4),
        ("prefill", 1, width // 2, width // 2),
        ("prefill", 1, width, width),
        ("backward", 2, width // 4, width // 4),
        ("backward", 1, width // 2, width // 2),
        ("decode", 4, 1, width),
        ("decode", 32, 1, width // 2),
    ]:
        sizes = {"batch": batch, "q_len": q_len, "kv_len": kv_len, "heads": heads}
        yield {"phase": phase, **sizes, "head_dim": _HEAD_DIM}


def _vectors(width: int) -> Iterator[dict[str, Any]]:
    # The smallest gives the launch, the next a cache's speed, and the largest the memory's.
    for op in ("add", "gelu", "layernorm", "softmax"):
        for rows in (4, width // 4, 2 * width):
            yield {"op": op, "rows": rows, "cols": width}


def cases_for(width: int, dtype: str, cache_bytes: float, quick: bool) -> list[Case]:
    """`width` is the side of a square product that keeps the device busy."""

    def cold(weights: int) -> int:
        """Enough copies of a weight that none is left in the cache, as in a real model."""
        most = 4 if quick else 64
        return min(most, 1 + int(2 * cache_bytes / (weights * _TYPES[dtype].itemsize)))

    groups: dict[str, list[dict[str, Any]]] = {
        "gemm": list(_products(width, cold)),
        "attention": list(_attention(width)),
        "vector": list(_vectors(width)),
    }
    cases = [
        Case(kernel, {"dtype": dtype, **keys})
        for kernel, group in groups.items()
        for keys in (group[::2] if quick else group)
    ]
    # One load that arithmetic bounds, one that memory bounds, and one between them.
    loads = [
        ("gemm", groups["gemm"][4]),
        ("vector", groups["vector"][2]),
        ("gemm", groups["gemm"][7]),
    ]
    return cases + [Case(kernel, {"dtype": dtype, **keys}, True) for kernel, keys in loads]


def _product_call(keys: dict[str, Any], random: Callable[..., Any]) -> Call:
    rows, out = random(keys["m"], keys["k"]), random(keys["m"], keys["n"])
    weights = itertools.cycle(
        [random(keys["n"], keys["k"]).T for _ in range(keys["weight_copies"])]
    )
    return lambda: torch.mm(rows, next(weights), out=out)


def _attention_call(keys: dict[str, Any], random: Callable[..., Any]) -> Call:
    backward = keys["phase"] == "backward"
    inputs = [
        random(keys["batch"], keys["heads"], keys[length], keys["head_dim"]).requires_grad_(
            backward
        )
        for length in ("q_len", "kv_len", "kv_len")
    ]

    def forward() -> Any:
        return functional.scaled_dot_product_attention(*inputs, is_causal=keys["q_len"] > 1)

    if not backward:
        return forward
    out, gradient = forward(), random(*inputs[0].shape)
    return lambda: torch.autograd.grad(out, inputs, gradient, retain_graph=True)


def _vector_call(keys: dict[str, Any], random: Callable[..., Any]) -> Call:
    first, second = (random(keys["rows"], keys["cols"]) for _ in range(2))
    scale = random(keys["cols"])
    calls: dict[str, Call] = {
        "add": lambda: first + second,
        "gelu": lambda: functional.gelu(first),
        "layernorm": lambda: functional.layer_norm(first, scale.shape, scale, scale),
        "softmax": lambda: first.softmax(-1),
    }
    return calls[keys["op"]]


def call_of(case: Case, device: Any) -> Call:
    """Its data is random, since zeros would draw less power and so run faster."""
    generator = torch.Generator(device).manual_seed(1)

    def random(*shape: int) -> Any:
        dtype = _TYPES[case.keys["dtype"]]
        return torch.randn(shape, dtype=dtype, device=device, generator=generator)

    makers = {"gemm": _product_call, "attention": _attention_call, "vector": _vector_call}
    return makers[case.kernel](case.keys, random)
