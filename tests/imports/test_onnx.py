"""The ONNX reader."""

import os

import numpy as np
import pytest
import ridgesim
from encoder import Model, encoder_flops, save_encoder
from graphs import from_file, shape
from onnx import TensorProto, helper


def test_an_encoder_is_recognised_and_folded_without_names():
    graph = from_file(save_encoder("encoder.onnx"), batch_size=2, sequence_length=16)
    assert graph.flops == encoder_flops(2, 16)
    assert graph.repeats == [1, 3, 1]
    layer = [own.get("function", own["op"]) for own in graph.blocks[1]["tensors"]]
    assert [op for op in layer if op not in ("weight", "reshape", "transpose")] == [
        *["carry", "linear", "linear", "linear", "attention", "linear", "add", "layernorm"],
        *["linear", "gelu", "linear", "add", "layernorm"],
    ]
    assert (graph.document["name"], graph.document["graph"]["tokens"]) == ("encoder", 32)


@pytest.mark.parametrize("length", [4, 16, 100_000])
def test_a_causal_mask_is_found_whether_or_not_it_was_folded_to_a_constant(length):
    graph = from_file(save_encoder("a.onnx", causal=True), batch_size=1, sequence_length=length)
    (attention,) = graph.all("attention")
    assert attention["causal"] and len(attention["inputs"]) == 3


def test_minilm(minilm):
    graph = from_file(minilm, batch_size=8, sequence_length=64)
    assert graph.flops == encoder_flops(8, 64, width=384, layers=6)
    assert graph.repeats == [1, 6, 1]
    assert graph.input_shapes(graph.all("attention")[0])[3] == (8, 1, 1, 64)


def test_dimensions_that_are_not_given_are_assumed_and_said():
    assumed = "assuming batch_size=1, sequence_length=128"
    with pytest.warns(ridgesim.SimulationWarning, match=assumed):
        graph = from_file(save_encoder("ENCODER.ONNX", format="protobuf"))
    assert assumed in graph.document["description"]
    assert graph.flops == encoder_flops(1, 128)


def test_external_weights_are_never_read():
    save_encoder("a.onnx", save_as_external_data=True, location="weights", size_threshold=0)
    os.remove("weights")
    assert from_file("a.onnx", batch_size=1, sequence_length=8).flops == encoder_flops(1, 8)


def test_a_convolutional_network():
    m = Model()
    x = m.Conv("x", m.weight(8, 2, 3, 3), group=2, pads=[1] * 4)
    x = m.MaxPool(
        m.BatchNormalization(x, *(m.weight(8) for _ in range(4))),
        kernel_shape=[2, 2],
        strides=[2, 2],
    )
    x = m.Resize(x, "", np.array([1, 1, 2, 2], np.float32), mode="linear")
    x = m.Gemm(m.Flatten(m.GlobalAveragePool(x)), m.weight(10, 8), m.weight(10), transB=1)
    graph = from_file(m.save("a.onnx", x, (1, 4, 6, 6)))
    assert graph.flops == 2 * (8 * 6 * 6) * (2 * 3 * 3) + 2 * 8 * 10
    assert [own["window"] for own in graph.all("pooling")] == [4, 4, 36]
    # The running mean and variance are not trained.
    assert graph.parameters == 8 * 2 * 9 + 2 * 8 + 80 + 10


def test_the_fused_operators_of_opset_23():
    m = Model()
    x = m.RMSNormalization("x", m.weight(32))
    q = m.RotaryEmbedding(x, m.weight(1, 16, 4), m.weight(1, 16, 4), num_heads=4)
    k = m.MatMul(x, m.weight(32, 16))
    x = m.Attention(q, k, k, q_num_heads=4, kv_num_heads=2, is_causal=1)
    graph = from_file(m.save("a.onnx", x, (1, 16, 32), opset=23))
    assert graph.input_shapes(graph.all("attention")[0]) == [(1, 4, 16, 8), *[(1, 2, 16, 8)] * 2]
    assert (graph.counts["rmsnorm"], graph.counts["rope"]) == (1, 1)


def branch(kind):
    output = helper.make_tensor_value_info(kind, TensorProto.FLOAT, None)
    return helper.make_graph([helper.make_node(kind, ["x"], [kind])], kind, [], [output])


def test_a_branch_is_followed_if_shapes_settle_it_and_refused_if_data_does():
    def save(condition):
        m = Model()
        return m.save(
            "a.onnx", m.If(condition(m), then_branch=branch("Relu"), else_branch=branch("Exp"))
        )

    graph = from_file(save(lambda m: m.Equal(m.Size("x"), 16)))
    assert (graph.counts["relu"], shape(graph.entries[-1][0])) == (1, (2, 8))
    with pytest.raises(ridgesim.InputError, match=r"If, at node .* depends on data"):
        from_file(save(lambda m: m.Greater(m.ReduceSum("x"), 0.0)))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda m: m.NonZero("x", name="find"), "NonZero, at node 'find', .* depends on data"),
        (lambda m: m.Reshape("x", m.ArgMax("x", keepdims=0)), "Reshape, .* depends on data"),
        (lambda m: m.Det("x", name="det"), "Det, at node 'det', .* does not know"),
        (lambda m: m.FastGelu("x", domain="com.microsoft"), "FastGelu, .* not a standard"),
        (lambda m: m.QuantizeLinear("x", 0.1), "QuantizeLinear, .* job.dtype"),
        (lambda m: m.MatMul("x", m.weight(5, 5)), "MatMul, .* does not fit"),
        (lambda m: m.Add("x"), "Add, .* does not fit"),
        (lambda m: m.Relu("nowhere"), "needs 'nowhere'"),
        (lambda m: m.Identity("x"), "nothing to time"),
    ],
)
def test_a_node_that_cannot_be_imported_is_named(build, message):
    m = Model()
    with pytest.raises(ridgesim.InputError, match=message):
        from_file(m.save("a.onnx", build(m)))


@pytest.mark.parametrize(
    ("dimensions", "message"),
    [
        ({"batch": 2}, "no dimension named 'batch'; its dimensions are batch_size, height"),
        ({"batch_size": 2}, "how large height should be"),
        ({"height": 0}, "height: 0 is not a size"),
        ({"height": 2.5}, "height: 2.5 is not a size"),
    ],
)
def test_wrong_dimensions_are_explained(dimensions, message):
    m = Model()
    with pytest.raises(ridgesim.InputError, match=message):
        from_file(m.save("a.onnx", m.Relu("x"), ["batch_size", 3, "height"]), **dimensions)
