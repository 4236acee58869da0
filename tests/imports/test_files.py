"""Saved programs, the command, and what a user is told when an import cannot work."""

import subprocess
import sys
from pathlib import Path

import pytest
import ridgesim
import torch
from encoder import save_encoder
from graphs import Saved, from_file, from_torch
from models import Function
from ridgesim._commands import main
from torch import nn

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")


def save_program(path, device="cpu", **options):
    with torch.device(device):
        module = nn.TransformerEncoder(nn.TransformerEncoderLayer(16, 2, 32, batch_first=True), 3)
        inputs = (torch.ones(4, 8, 16),)
    torch.export.save(torch.export.export(module.eval(), inputs, **options), path)
    return module, inputs


@pytest.mark.parametrize(
    "options", [{}, {"device": "meta"}, {"dynamic_shapes": [{0: torch.export.Dim.DYNAMIC}]}]
)
def test_a_saved_program_is_its_module(options):
    direct = from_torch(*save_program("model.pt2", **options))
    with pytest.warns(ridgesim.SimulationWarning, match="pickled code"):
        loaded = from_file("model.pt2")
    assert (loaded.counts, loaded.flops, loaded.repeats) == (direct.counts, direct.flops, [1, 3, 1])


def test_a_program_that_was_decomposed_is_recognised_again():
    module, inputs = save_program("model.pt2")
    torch.export.save(torch.export.export(module, inputs).run_decompositions(), "core.pt2")
    graph = from_file("core.pt2")
    assert (graph.flops, graph.counts["attention"]) == (from_file("model.pt2").flops, 3)


def test_the_command_prints_the_graph_alone_and_its_notes_apart(capsys):
    assert main("import", save_encoder("a.onnx"), "batch_size=2") == 0
    printed = capsys.readouterr()
    assert Saved(printed.out).document["graph"]["tokens"] == 2 * 128
    assert printed.err.startswith("ridgesim: note: a.onnx: assuming sequence_length=128")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("missing.onnx", "no such file"),
        ("folder.pt2", "is a folder"),
        ("empty.onnx", "is empty"),
        ("empty.pt2", "is empty"),
        ("text.onnx", "not an ONNX model"),
        ("text.pt2", "not a .pt2 archive"),
        ("cut.onnx", "cut short"),
        ("cut.pt2", "cut short"),
        ("weights.pt2", "torch.export.save"),
        ("model.safetensors", "neither .onnx nor .pt2"),
        ("a.onnx batch_size", "not NAME=SIZE"),
        ("a.onnx batch_size=-1", "not NAME=SIZE"),
        ("cut.pt2 batch_size=2", "no dimension named 'batch_size'"),
    ],
)
def test_a_bad_file_gets_a_plain_error(words, message, capfd):
    Path("folder.pt2").mkdir()
    torch.save({"weight": torch.ones(2)}, "weights.pt2")
    torch.export.save(torch.export.export(nn.ReLU(), (torch.ones(2),)), "a.pt2")
    for whole in (Path(save_encoder("a.onnx")), Path("a.pt2")):
        whole.with_stem("empty").touch()
        whole.with_stem("text").write_text("version https://git-lfs.github.com/spec/v1\n")
        whole.with_stem("cut").write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    assert main("import", *words.split()) == 2
    printed = capfd.readouterr()
    assert not printed.out and message in printed.err
    assert all(line.startswith("ridgesim: ") for line in printed.err.splitlines())


@pytest.mark.parametrize(("path", "extra"), [("a.onnx", "onnx"), ("a.pt2", "torch")])
def test_a_missing_extra_is_named(path, extra):
    Path(path).write_text("anything")
    code = (
        "import sys; sys.modules.update(torch=None, onnx=None, yaml=None)\n"
        f"from ridgesim._commands import main; sys.exit(main('import', '{path}'))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 1 and f"pip install '.[{extra}]'" in done.stderr


@torch.library.custom_op("tests::mystery", mutates_args=())
def mystery(x: torch.Tensor) -> torch.Tensor:
    return x.clone()


mystery.register_fake(torch.empty_like)


@pytest.mark.parametrize(
    ("function", "operator", "reason"),
    [
        (lambda x: x.nonzero(), "aten.nonzero", "depends on data"),
        (lambda x: x.masked_select(x > 0), "aten.masked_select", "depends on data"),
        (lambda x: x[x > 0], "aten.index", "depends on data"),
        (lambda x: x * x.sum().item(), "aten.item", "depends on data"),
        (lambda x: x if x.sum() > 0 else -x, "x.sum", "depends on data"),
        (lambda x: torch.cond(x.sum() > 0, torch.sin, torch.cos, (x,)), "cond", "depends on data"),
        (mystery, "tests.mystery", "does not know"),
        (torch.linalg.inv, "aten.linalg_inv", "does not know"),
        (lambda x: x @ torch.ones(3, 3), "torch.export failed", "example inputs"),
    ],
)
def test_an_operator_that_cannot_be_imported_is_named_with_its_module(function, operator, reason):
    module = nn.Sequential(nn.Linear(4, 4), nn.Sequential(Function(function)))
    with pytest.raises(ridgesim.InputError, match=f"{operator}.*module '1.0'.*{reason}"):
        from_torch(module, (torch.ones(4, 4),))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((nn.ReLU(), torch.ones(2)), r"example_inputs: is a Tensor; give a tuple"),
        ((nn.ReLU(), [torch.ones(2)]), "example_inputs: is a list"),
        ((nn.ReLU(), ()), "has no tensor"),
        ((nn.ReLU(), (torch.ones(2),), [1]), "example_kwargs: is a list"),
        ((nn.ReLU(), (torch.ones(2),), {"mask": None}), "unexpected keyword argument 'mask'"),
        ((nn.ReLU(), (torch.ones(0, 2),)), "has no input"),
        ((nn.Identity(), (torch.ones(2),)), "nothing to time"),
        ((torch.relu, (torch.ones(2),)), "give a torch.nn.Module"),
    ],
)
def test_wrong_arguments_are_explained(arguments, message):
    with pytest.raises(ridgesim.InputError, match=message):
        ridgesim.Workload.from_torch(*arguments)
