"""Imported models, run on a machine."""

import models
import pytest
import ridgesim
import torch
from encoder import encoder_flops, save_encoder
from torch import nn

pytestmark = pytest.mark.filterwarnings("ignore::ridgesim.SimulationWarning")

MACHINE = "h100-sxm"
# The core leaves out the pairs that a causal mask hides, and torch's counter does not. Llama has
# 32 layers of 32 heads, and a pair costs 2 * (128 + 128).
LLAMA_HIDDEN_FLOPS = 32 * 32 * (2048 * 2047 // 2) * 2 * 256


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


def test_a_llama_trains_at_three_times_its_forward_flops():
    workload = ridgesim.Workload.from_torch(*models.llama(use_cache=False))
    forward = ridgesim.run(MACHINE, workload).model_flops
    step = ridgesim.run(MACHINE, workload, {"job.kind": "train"}).model_flops
    assert step == pytest.approx(3 * forward, rel=0.01)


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
