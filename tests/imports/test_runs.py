"""Imported models, run on a machine."""

import json
import subprocess
from pathlib import Path

import models
import pytest
import ridgesim
import torch
from encoder import encoder_flops, save_encoder
from torch import nn

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")

BINARY = Path(__file__).parents[2] / "build" / "ridgesim"
MACHINE = "h100-sxm"
# The core leaves out the pairs that a causal mask hides, and torch's counter does not. Llama has
# 32 layers of 32 heads, and a pair costs 2 * (128 + 128).
LLAMA_HIDDEN_FLOPS = 32 * 32 * (2048 * 2047 // 2) * 2 * 256


@pytest.fixture(scope="module")
def prefill_llama():
    return ridgesim.Workload.from_torch(*models.llama(logits_to_keep=1))


@pytest.fixture(scope="module")
def training_llama():
    return ridgesim.Workload.from_torch(*models.llama(use_cache=False))


@pytest.mark.parametrize("name", models.MODELS)
def test_a_forward_pass_has_torchs_flops(name):
    model = models.MODELS[name]()
    expected = models.counted_flops(*model) - LLAMA_HIDDEN_FLOPS * name.startswith("llama")
    result = ridgesim.run(MACHINE, ridgesim.Workload.from_torch(*model))
    assert result.model_flops == pytest.approx(expected, rel=0.01)


def test_training_adds_two_products_for_each():
    """The first layer's input needs no gradient, which saves one product of the twelve."""
    module = nn.Sequential(*(nn.Linear(256, 256) for _ in range(4)))
    workload = ridgesim.Workload.from_torch(module, (torch.ones(64, 256),))
    result = ridgesim.run(MACHINE, workload, {"job.kind": "train"})
    assert result.model_flops == pytest.approx(11 * 2 * 64 * 256 * 256, rel=0.01)


def test_a_llama_trains_at_three_times_its_forward_flops(training_llama):
    forward = ridgesim.run(MACHINE, training_llama).model_flops
    step = ridgesim.run(MACHINE, training_llama, {"job.kind": "train"}).model_flops
    assert step == pytest.approx(3 * forward, rel=0.01)


def test_a_frozen_backbone_has_no_backward_pass():
    module = nn.Sequential(*(nn.Linear(256, 256) for _ in range(4)), nn.Linear(256, 128))
    module[:4].requires_grad_(False)
    workload = ridgesim.Workload.from_torch(module, (torch.ones(64, 256),))
    result = ridgesim.run(MACHINE, workload, {"job.kind": "train"})
    assert result.model_flops == pytest.approx(2 * 64 * 256 * (4 * 256 + 2 * 128))


@pytest.mark.parametrize("software", ["vllm", "torch", "ideal"])
@pytest.mark.parametrize("chips", [1, 8])
def test_an_imported_llama_prefills_as_the_preset_does(prefill_llama, software, chips):
    both = {"software": software, "chips": chips, "plan.tp": chips, "job.batch": 2}
    preset = {"job.input_len": 2048, "job.output_len": 1}
    assert ridgesim.run(MACHINE, prefill_llama, both).time_s == pytest.approx(
        ridgesim.run(MACHINE, "llama-3.1-8b", both | preset).time_s, rel=0.05
    )


@pytest.mark.parametrize("software", ["megatron", "torch", "ideal"])
@pytest.mark.parametrize(("tp", "pp", "zero"), [(1, 1, 3), (4, 1, 1), (2, 2, 1)])
def test_an_imported_llama_trains_as_the_preset_does(training_llama, software, tp, pp, zero):
    plan = {"tp": tp, "pp": pp, "vpp": 1, "zero": zero, "micro_batch": 2, "recompute": "none"}
    # Left to itself, an imported graph is cut by FLOPs, which gives the head's stage fewer layers.
    plan["layers"] = ",".join([str(32 // pp)] * pp)
    both = {"software": software, "chips": 8, "job.kind": "train", "job.batch": 64, "plan": plan}
    imported = ridgesim.run(MACHINE, training_llama, both)
    preset = ridgesim.run(MACHINE, "llama-3.1-8b", both | {"job.seq_len": 2048})
    assert imported.time_s == pytest.approx(preset.time_s, rel=0.05)
    assert imported.model_flops == pytest.approx(preset.model_flops, rel=0.001)


def test_a_saved_graph_and_a_model_file_run_in_the_native_command():
    def native(*words):
        done = subprocess.run([BINARY, *words], capture_output=True, text=True, check=True)
        return done.stdout

    def time_of(workload):
        return json.loads(native("run", MACHINE, workload, "--json", "--no-db"))["time_s"]

    path = str(save_encoder("a.onnx"))
    workload = ridgesim.Workload(path)
    workload.to_yaml("saved.yaml")
    native("import", path, "--out", "imported.yaml")
    expected = ridgesim.run(MACHINE, workload).time_s
    assert [time_of(name) for name in (path, "saved.yaml", "imported.yaml")] == [expected] * 3

    Path("broken.onnx").write_text("not a model")
    done = subprocess.run([BINARY, "run", MACHINE, "broken.onnx"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "broken.onnx" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_name_and_settings_are_kept():
    workload = ridgesim.Workload.from_torch(
        nn.Linear(8, 8), (torch.ones(2, 8),), name="tiny", settings={"job.dtype": "fp8"}
    )
    assert (workload.name, workload["job.dtype"]) == ("tiny", "fp8")


def test_an_onnx_file_runs():
    sizes = {"batch_size": 2, "sequence_length": 16}
    workload = ridgesim.Workload.from_onnx(save_encoder("a.onnx"), sizes)
    assert ridgesim.run(MACHINE, workload).model_flops == pytest.approx(encoder_flops(2, 16))


def test_minilm_runs(minilm):
    result = ridgesim.run(MACHINE, ridgesim.Workload.from_onnx(minilm))
    assert result.model_flops == pytest.approx(encoder_flops(1, 128, width=384, layers=6))
