"""Single operators and small patterns, through torch.export."""

import math

import pytest
import torch
from graphs import from_torch, shape
from models import Function, counted_flops
from torch import nn
from torch.nn import functional as F

VIEWS = {"input", "weight", "reshape", "transpose", "slice", "broadcast"}


def imported(function, *shapes, weights=()):
    return from_torch(Function(function, *weights), tuple(torch.ones(own) for own in shapes))


def kernels(graph):
    return [own.get("function", own["op"]) for own, _ in graph.entries if own["op"] not in VIEWS]


def rotate_half(x):
    return torch.cat([-x[..., 4:], x[..., :4]], -1)


def centred(x):
    return x - x.mean(-1, keepdim=True)


def written_through_a_view(x):
    y = x.exp()
    earlier = y.transpose(0, 1)
    y[:, :2] = x[:, 2:4].relu()
    return earlier


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda x: x * 2 - 1, "add add"),
        (lambda x: x * x / x, "multiply multiply"),
        (lambda x: x**2, "multiply"),
        (lambda x: x.relu().add_(x).mul_(x), "relu add multiply"),
        (written_through_a_view, "exp relu scatter"),
        (lambda x: x.masked_fill(x > 0, 0), "compare add"),
        (lambda x: x.float().contiguous().reshape(-1).neg(), "add"),
        (lambda x: x.transpose(0, 1).reshape(-1), "copy"),
        (lambda x: x.long(), "cast"),
        (lambda x: x.topk(2).indices, "top_k"),
        (lambda x: x.max(-1).indices + x.argsort()[..., 0], "reduce top_k add"),
        (lambda x: torch.stack(x.unbind(1), -1), "concat"),
        (lambda x: x.cumsum(1).roll(1, 0).repeat(2, 1, 1, 1), "scan copy copy"),
        (lambda x: F.interpolate(x[None], scale_factor=2, mode="bilinear"), "pooling"),
        (lambda x: F.group_norm(x, 2), "layernorm"),
        (lambda x: F.dropout(x, 0.1) + F.dropout(x, 0.1, training=False), "dropout add"),
        (lambda x: F.softplus(x).atan(), "exp exp"),
        (lambda x: F.embedding_bag(x[0].long(), x[1]), "cast compare gather compare scatter"),
        # These have no entry in the tables, and torch decomposes them.
        (lambda x: F.glu(x), "silu multiply"),
        (lambda x: x.diff(), "add"),
        (lambda x: x.movedim(0, 2).narrow(0, 1, 2).exp(), "exp"),
        # These are recognised.
        (lambda x: x * torch.sigmoid(x), "silu"),
        (lambda x: 0.5 * x * (1 + torch.erf(x / math.sqrt(2))), "gelu"),
        (lambda x: x * (0.5 * (1 + torch.tanh(0.8 * (x + 0.04 * x**3)))), "gelu"),
        (lambda x: x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6), "rmsnorm"),
        (lambda x: centred(x) / (x.var(-1, keepdim=True) + 1e-5).sqrt(), "layernorm"),
        (lambda x: x * x.cos() + rotate_half(x) * x.sin(), "exp exp rope"),
        # These only look like it.
        (lambda x: x * torch.rsqrt(x.pow(2).mean(0, keepdim=True)), "multiply reduce exp multiply"),
        (lambda x: x * (1 + torch.erf(x)), "exp add multiply"),
    ],
)
def test_an_expression_becomes_its_kernels(function, expected):
    assert kernels(imported(function, (2, 4, 8))) == expected.split()


@pytest.mark.parametrize(
    ("function", "shapes"),
    [
        (torch.matmul, [(3, 1, 4, 5), (2, 5, 6)]),
        (torch.baddbmm, [(2, 4, 6), (2, 4, 5), (2, 5, 6)]),
        (lambda a, b: torch.einsum("bij,bkj->bki", a, b), [(2, 4, 5), (2, 6, 5)]),
        (lambda a, b: torch.einsum("...ij,jkl", a, b), [(3, 2, 4, 5), (5, 6, 7)]),
        (lambda a, b: torch.tensordot(a, b, 2), [(3, 4, 5), (4, 5, 6)]),
        (lambda x, w: F.conv2d(x, w, stride=2, groups=2), [(2, 4, 9, 9), (6, 2, 3, 3)]),
        (lambda x, w: F.conv_transpose1d(x, w, stride=2), [(2, 4, 9), (4, 6, 3)]),
    ],
)
def test_products_have_torchs_flops(function, shapes):
    inputs = tuple(torch.ones(own) for own in shapes)
    assert imported(function, *shapes).flops == counted_flops(function, inputs, {})


def test_a_product_with_a_weight_or_a_part_of_one_is_linear():
    graph = imported(
        lambda x, w: x @ w.T + F.linear(x, w.chunk(2)[0]).sum(), (2, 8), weights=[(6, 8)]
    )
    assert [graph.input_shapes(own)[1] for own in graph.all("linear")] == [(6, 8), (3, 8)]
    assert not graph.all("transpose")


def attend(q, k, v, mask=lambda scores: scores):
    return mask(q @ k.transpose(-1, -2) / 4).softmax(-1) @ v


def distances():
    return torch.arange(16)[:, None] - torch.arange(16)


@pytest.mark.parametrize(
    ("mask", "causal", "window", "has_bias"),
    [
        (lambda s: s, None, None, False),
        (lambda s: s.masked_fill(torch.ones(16, 16).tril() == 0, -math.inf), True, None, False),
        (lambda s: s + torch.full((16, 16), -math.inf).triu(1), True, None, False),
        (lambda s: torch.where((distances() >= 0) & (distances() < 5), s, -1e9), True, 5, False),
        (lambda s: s.masked_fill(distances() > 0, -math.inf), None, None, True),
        (lambda s: s.masked_fill(distances().abs() > 3, -math.inf), None, None, True),
        (lambda s: s + distances(), None, None, True),
    ],
)
def test_a_mask_is_causal_only_if_its_values_are(mask, causal, window, has_bias):
    graph = imported(lambda q, k, v: attend(q, k, v, mask), *[(2, 4, 16, 8)] * 3)
    (own,) = graph.all("attention")
    assert (own.get("causal"), own.get("window"), len(own["inputs"])) == (
        causal,
        window,
        3 + has_bias,
    )


def test_attention_is_found_among_einsums_with_repeated_heads():
    def function(q, k, v):
        k, v = (own.repeat_interleave(2, 1) for own in (k, v))
        scores = torch.einsum("bhqd,bhkd->bhqk", q, k)
        return torch.einsum("bhqk,bhkd->bqhd", scores.softmax(-1), v).reshape(1, 16, 32)

    graph = imported(function, (1, 4, 16, 8), (1, 2, 16, 8), (1, 2, 16, 8))
    assert kernels(graph) == ["attention"]
    assert graph.input_shapes(graph.all("attention")[0])[1] == (1, 2, 16, 8)


def test_probabilities_that_are_returned_stay_unfused():
    module, x = nn.MultiheadAttention(16, 2), torch.ones(8, 1, 16)
    assert from_torch(module, (x, x, x)).counts["softmax"] == 1
    assert from_torch(module, (x, x, x), {"need_weights": False}).counts["attention"] == 1


def test_no_grad_stops_gradients_and_autocast_is_read_through():
    def function(x, w):
        with torch.no_grad():
            frozen = x @ w
        with torch.autocast("cpu"):
            return frozen @ w

    assert kernels(imported(function, (2, 8), weights=[(8, 8)])) == ["linear", "compare", "linear"]


def test_an_operator_with_several_results_is_decomposed():
    graph = imported(lambda x: F.nll_loss(x, x[:, 0].long()), (4, 8))
    assert graph.counts["gather"] == 1


def test_only_a_16_bit_module_has_fp32_tensors():
    module = Function(lambda x, w: (x @ w).float().exp(), (8, 8))
    assert "fp32" not in from_torch(module, (torch.ones(2, 8),)).text
    graph = from_torch(module.bfloat16(), (torch.ones(2, 8).bfloat16(),))
    assert [own.get("type") for own, _ in graph.entries] == [None] * 3 + ["fp32"] * 2


def test_the_module_and_its_inputs_are_left_as_they_were():
    module = nn.Sequential(nn.ReLU(inplace=True), nn.Linear(4, 4), nn.BatchNorm1d(4))
    module[1].bias.requires_grad = False
    state = {key: value.clone() for key, value in module.state_dict().items()}
    x = -torch.ones(2, 4)
    graph = from_torch(module, (x,))
    assert module.training and (x == -1).all()
    assert all(torch.equal(value, state[key]) for key, value in module.state_dict().items())
    assert graph.parameters == 16 + 2 * 4
    assert shape(graph.all("batchnorm")[0]) == (2, 4)
