"""ONNX models written with onnx.helper, as an exporter of an early opset would spell them."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

WIDTH, HEADS, VOCABULARY = 32, 4, 100


class Model:
    """`model.Add(x, y)` adds a node. Arguments that are not names become constants."""

    def __init__(self):
        self.nodes, self.weights = [], []

    def __getattr__(self, kind):
        def node(*inputs, **attributes):
            names = [own if isinstance(own, str) else self.constant(own) for own in inputs]
            output = f"t{len(self.nodes)}"
            self.nodes.append(helper.make_node(kind, names, [output], **attributes))
            return output

        return node

    def constant(self, value):
        array = np.array(value, np.float32 if isinstance(value, float) else None)
        return self.Constant(value=numpy_helper.from_array(array))

    def weight(self, *shape):
        name = f"w{len(self.weights)}"
        self.weights.append(numpy_helper.from_array(np.ones(shape, np.float32), name))
        return name

    def save(self, path, output, shape=(2, 8), element=TensorProto.FLOAT, opset=14, **options):
        """The model's input is named x."""
        inputs = [helper.make_tensor_value_info("x", element, shape)]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self.nodes, "test", inputs, outputs, self.weights)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)])
        onnx.save(model, path, **options)
        return path


def _linear(m, x, rows, columns):
    return m.Add(m.MatMul(x, m.weight(rows, columns)), m.weight(columns))


def _norm(m, x):
    centred = m.Sub(x, m.ReduceMean(x, axes=[-1]))
    spread = m.Sqrt(m.Add(m.ReduceMean(m.Pow(centred, 2.0), axes=[-1]), 1e-5))
    return m.Add(m.Mul(m.Div(centred, spread), m.weight(WIDTH)), m.weight(WIDTH))


def _attention(m, x, mask):
    leading = [m.Unsqueeze(m.Gather(m.Shape(x), axis), [0]) for axis in (0, 1)]
    in_heads = m.Concat(*leading, [HEADS, -1], axis=0)
    q, k, v = (
        m.Transpose(m.Reshape(_linear(m, x, WIDTH, WIDTH), in_heads), perm=order)
        for order in ([0, 2, 1, 3], [0, 2, 3, 1], [0, 2, 1, 3])
    )
    scores = m.Div(m.MatMul(q, k), 8.0)
    heads = m.MatMul(m.Softmax(m.Add(scores, mask) if mask else scores, axis=-1), v)
    merged = m.Reshape(m.Transpose(heads, perm=[0, 2, 1, 3]), m.Concat(*leading, [WIDTH], axis=0))
    return _linear(m, merged, WIDTH, WIDTH)


def save_encoder(path, layers=3, causal=False, **options):
    m, mask = Model(), None
    x = m.Gather(m.weight(VOCABULARY, WIDTH), "x")
    if causal:
        places = m.Range(0, m.Gather(m.Shape("x"), 1), 1)
        mask = m.Where(m.LessOrEqual(places, m.Unsqueeze(places, [1])), 0.0, -1e9)
    for _ in range(layers):
        x = _norm(m, m.Add(x, _attention(m, x, mask)))
        wide = _linear(m, x, WIDTH, 4 * WIDTH)
        active = m.Mul(m.Mul(wide, m.Add(m.Erf(m.Div(wide, 2**0.5)), 1.0)), 0.5)
        x = _norm(m, m.Add(x, _linear(m, active, 4 * WIDTH, WIDTH)))
    return m.save(path, x, ["batch_size", "sequence_length"], TensorProto.INT64, **options)


def encoder_flops(batch, length, width=WIDTH, layers=3):
    """A layer has 12 * width^2 weights, and two products of length^2 * width for each sample."""
    return layers * batch * (2 * length * 12 * width**2 + 4 * length**2 * width)
