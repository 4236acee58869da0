"""Which repeats fold. The graphs are built directly, and have no module paths to help."""

import pytest
from graphs import Saved
from ridgesim._importers import operators
from ridgesim._importers.graph import Graph
from ridgesim._importers.writer import to_yaml


class Builder:
    def __init__(self):
        self.graph = Graph()
        self.x = self.graph.input("x", (2, 8), "value")

    def weight(self, *shape):
        return self.graph.weight(("w",), shape, "value", True, None)

    def layer(self, x, function="relu", weight=None):
        product = operators.matmul(self.graph, x, weight or self.weight(8, 8))
        active = operators.elementwise(self.graph, function, [product], x.shape, "value")
        return operators.add(self.graph, x, active)

    def chain(self, functions, x=None):
        """The output of each layer."""
        outputs = [x or self.x]
        for function in functions:
            outputs.append(self.layer(outputs[-1], function))
        return outputs[1:]

    def saved(self, *outputs):
        self.graph.outputs = list(outputs)
        self.graph.prune()
        products = sum(own.op == "linear" for own in self.graph.tensors)
        saved = Saved(to_yaml(self.graph, "test", ""))
        assert saved.counts["linear"] == products
        return saved


@pytest.fixture
def build():
    return Builder()


@pytest.mark.parametrize(
    ("functions", "repeats"),
    [
        (["relu"], [1]),
        (["relu"] * 5, [1, 5, 1]),
        (["relu", "gelu"] * 3, [1, 3, 1]),
        (["relu"] * 3 + ["gelu"] * 4, [1, 3, 4, 1]),
        (["relu"] * 3 + ["tanh"] + ["gelu"] * 2, [1, 3, 1, 2, 1]),
        (["relu"] * 7000, [1, 7000, 1]),
    ],
)
def test_runs_fold_at_the_edges_of_their_layers(build, functions, repeats):
    saved = build.saved(build.chain(functions)[-1])
    assert saved.repeats == repeats
    assert saved.parameters == 64 * len(functions)
    assert len(saved.all("carry")) == sum(count > 1 for count in repeats)


def test_the_last_repeat_alone_is_returned_by_the_block_after(build):
    _, layers, end = build.saved(build.chain(["relu"] * 3)[-1]).blocks
    assert "outputs" not in layers
    assert end["tensors"][0]["inputs"] == layers["tensors"][0]["inputs"][1:]


def test_every_repeat_may_be_returned(build):
    saved = build.saved(*build.chain(["relu"] * 3))
    assert saved.repeats == [1, 3] and len(saved.blocks[1]["outputs"]) == 1


def test_a_shared_weight_is_declared_before_the_repeats(build):
    x, weight = build.x, build.weight(8, 8)
    for _ in range(4):
        x = build.layer(x, weight=weight)
    saved = build.saved(x)
    assert (saved.repeats, saved.parameters) == ([1, 4, 1], 64)


def test_a_skip_connection_ends_a_run(build):
    outputs = build.chain(["relu"] * 6)
    saved = build.saved(operators.add(build.graph, outputs[2], outputs[5]))
    assert saved.repeats == [1, 3, 3, 1]


def test_layers_that_are_all_read_later_do_not_fold(build):
    outputs = build.chain(["relu"] * 4)
    saved = build.saved(operators.concat(build.graph, outputs, 1, (2, 32), "value"))
    assert saved.repeats == [1]


def test_branches_side_by_side_are_not_repeats(build):
    assert build.saved(*(build.layer(build.x) for _ in range(3))).repeats == [1]
