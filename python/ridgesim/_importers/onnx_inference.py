"""Has the onnx package work out the shapes, or the values, of one node's outputs."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper, shape_inference
from onnx.reference import ReferenceEvaluator

from .graph import UnsupportedError
from .masks import Array

_CURE = "Check the dimensions that were given"


def infer(
    node: Any, types: Mapping[str, Any], constants: Mapping[str, Array], opset: int
) -> Mapping[str, Any]:
    """The outputs' types by name, from the inputs' and from the values of those that are known."""
    data = {own: numpy_helper.from_array(constants[own], own) for own in types if own in constants}
    schema, imports = onnx.defs.get_schema(node.op_type, opset), [helper.make_opsetid("", opset)]
    try:
        if schema.has_type_and_shape_inference_function:
            return dict(
                shape_inference.infer_node_outputs(schema, node, types, data, None, imports)
            )
        # An operator that is defined as a function is expanded only inside a model.
        inputs = [helper.make_value_info(name, own) for name, own in types.items()]
        graph = helper.make_graph([node], "node", inputs, [], list(data.values()))
        model = helper.make_model(graph, opset_imports=imports)
        model = shape_inference.infer_shapes(model, strict_mode=True, data_prop=True)
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise UnsupportedError(f"does not fit its inputs ({reason}). {_CURE}") from error
    return {own.name: own.type for own in model.graph.value_info}


def evaluate(node: Any, constants: Mapping[str, Array], opset: int) -> list[Array]:
    given = {name: constants[name] for name in node.input if name}
    # Given a bare node, the evaluator would assume the latest opset.
    ends = ([onnx.ValueInfoProto(name=name) for name in own] for own in (given, node.output))
    graph = helper.make_graph([node], "node", *ends)
    try:
        with np.errstate(all="ignore"):
            return list(ReferenceEvaluator(graph, opsets={"": opset}).run(None, given))
    except Exception as error:
        raise UnsupportedError(f"fails on its constants ({error}). {_CURE}") from error
