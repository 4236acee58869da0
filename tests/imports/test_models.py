"""Whole models from transformers and diffusers, against torch's own counts."""

import functools

import models
import pytest
import torch
import transformers
from graphs import from_torch, shape


@functools.cache
def saved(name):
    return from_torch(*models.MODELS[name]())


@pytest.mark.parametrize("name", models.MODELS)
def test_flops_and_parameters_are_torchs(name):
    module, inputs, keywords = models.MODELS[name]()
    flops = models.counted_flops(module, inputs, keywords)
    assert saved(name).flops == pytest.approx(flops, rel=0.01)
    assert saved(name).parameters == sum(p.numel() for p in module.parameters() if p.requires_grad)


@pytest.mark.parametrize(
    ("name", "repeats"),
    [
        ("llama", [32]),
        ("llama-eager", [32]),
        ("whisper", [32]),
        ("vit", [12]),
        # Each stage's first bottleneck has a projection that the others lack.
        ("resnet50", [2, 3, 5, 2]),
        # The last layer reads the first block's timestep embedding, so that block stands alone.
        ("dit", [27]),
        # Nothing reads the text that the last single block splits off.
        ("flux", [19, 37]),
    ],
)
def test_layers_fold(name, repeats):
    assert [count for count in saved(name).repeats if count > 1] == repeats


@pytest.mark.parametrize("name", ["llama", "llama-eager"])
def test_a_llama_is_its_textbook_operators(name):
    graph = saved(name)
    (attention,) = graph.all("attention")
    assert attention["causal"]
    assert graph.input_shapes(attention) == [(1, 32, 2048, 128), *[(1, 8, 2048, 128)] * 2]
    expected = {"linear": 7 * 32 + 1, "rmsnorm": 2 * 32 + 1, "rope": 2 * 32, "softmax": 0}
    assert {op: graph.counts[op] for op in expected} == expected
    assert [graph.document["graph"][key] for key in ("batch", "tokens")] == [1, 2048]
    cache = [shape(graph.tensors[own]) for own in graph.blocks[1]["outputs"]]
    assert cache == [(1, 8, 2048, 128)] * 2


def test_flux_has_its_interleaved_ropes():
    assert saved("flux").counts["rope"] == 2 * 57


def test_a_sliding_window_is_found_in_a_mask_too_large_to_make():
    config = transformers.MistralConfig(num_hidden_layers=2, sliding_window=4096)
    (attention,) = from_torch(*models.causal_lm(config, 1 << 20)).all("attention")
    assert (attention["causal"], attention["window"], len(attention["inputs"])) == (True, 4096, 3)


def test_alternating_layers_fold_in_pairs():
    config = transformers.Gemma2Config(num_hidden_layers=6, sliding_window=128)
    graph = from_torch(*models.causal_lm(config, 512, "eager"))
    assert graph.repeats == [1, 3, 1]
    assert [own.get("window") for own in graph.all("attention")] == [128, None]
    assert graph.counts["rmsnorm"] == 4 * 6 + 1


def test_a_tied_head_is_counted_once_and_labels_give_a_loss():
    config = transformers.GPT2Config(n_layer=2)
    module, (ids,), _ = models.causal_lm(config, 64, "eager")
    graph = from_torch(module, (ids,), {"attention_mask": ids, "labels": ids})
    assert graph.parameters == sum(own.numel() for own in module.parameters())
    assert (graph.counts["cross_entropy"], graph.counts["gelu"]) == (1, 2)
    assert graph.all("attention")[0]["causal"]


def test_a_learned_bias_is_kept_and_its_causal_mask_is_not():
    with torch.device("meta"):
        module = transformers.T5Model(transformers.T5Config(num_layers=3)).eval()
    graph = from_torch(module, (models.ids(1, 16),), {"decoder_input_ids": models.ids(1, 8)})
    (causal,) = (own for own in graph.all("attention") if own.get("causal"))
    assert graph.input_shapes(causal)[3] == (1, 8, 8, 8)
    # The first layer makes the bias for all three, and still folds with them.
    assert [count for count in graph.repeats if count > 1] == [3, 3]


def test_experts_do_the_work_of_the_tokens_sent_to_them():
    config = transformers.MixtralConfig(num_hidden_layers=1)
    graph = from_torch(*models.causal_lm(config, 64))
    flops = sum(
        2 * torch.Size(shape(own)).numel() * graph.input_shapes(own)[0][-1]
        for own in graph.all("matmul")
    )
    # 64 tokens each visit 2 experts, which have 3 matrices.
    assert flops == 2 * 64 * 2 * 3 * 4096 * 14336
