"""Every family of Hugging Face config, against the model that transformers builds from it."""

import csv
import functools
import json
import pathlib

import pytest
import references
import ridgesim
import transformers
import variations

# The tests read each model's note, which ridgesim also repeats as a warning.
pytestmark = pytest.mark.filterwarnings("ignore")

KNOWN = [name for name in variations.MODEL_TYPES if references.knows(name)]
SHARED = pathlib.Path(__file__).parents[3] / "shared"

# These families say in a note that a tower is left out.
UNDESCRIBED = {"gemma3n": ["vision"], "nemotron_h_omni": ["vision", "audio"]}


@functools.cache
def varied_reference(model_type, second):
    return references.reference(variations.variation(model_type, second))


def assert_agrees(keys, reference):
    model = ridgesim.Workload(keys)
    assert model.info["text_parameters"] == pytest.approx(reference.text, rel=1e-3)
    if reference.cache_bytes is not None:
        assert model.info["kv_bytes_per_token"] == pytest.approx(reference.cache_bytes, rel=1e-3)
    undescribed = UNDESCRIBED.get(keys["model_type"], [])
    for tower in {"vision", "audio"} - set(undescribed):
        expected = getattr(reference, tower)
        assert model.info[f"{tower}_parameters"] == pytest.approx(expected, rel=0.01), tower
    if reference.layer_types:
        kinds = ("sliding_attention", "chunked_attention")
        expected = [kind in kinds for kind in reference.layer_types]
        assert window_layers(model) == expected
    if undescribed:
        assert "left out" in model.info["note"]
    assert unread(model) == []


def window_layers(model):
    usual = "window" if model["model.window"] else "attention"
    mixers = []
    for item in (model["model.mixers"] or usual).split(","):
        mixer, _, times = item.strip().partition("*")
        mixers += [mixer] * int(times or 1)
    return [mixers[layer % len(mixers)] == "window" for layer in range(model["model.layers"])]


def unread(model):
    """The parts of its note that are not a family's own remarks, which name no unread key."""
    note = model.info["note"]
    for remark in variations.remarks():
        note = note.replace(remark, "")
    return [part for part in note.split(";") if part.strip()]


def test_only_publishers_own_names_are_unknown_to_transformers():
    assert set(variations.MODEL_TYPES) - set(KNOWN) == {
        "deepseek_ref",
        *["kimi_k2", "mimo", "minimax_m1", "minimax_m3", "minimax_text_01", "nemotron-nas"],
    }


@pytest.mark.parametrize("model_type", KNOWN)
def test_defaults_are_transformers(model_type):
    keys = {"model_type": model_type}
    reference = references.reference(keys)
    assert_agrees(keys, reference)
    assert_agrees(references.saved(keys), reference)


@pytest.mark.parametrize("second", [False, True], ids=["first", "second"])
@pytest.mark.parametrize("model_type", KNOWN)
def test_keys_that_are_read_have_their_effect(model_type, second):
    keys = variations.variation(model_type, second)
    assert_agrees(keys, varied_reference(model_type, second))
    assert_agrees(references.saved(keys), varied_reference(model_type, second))


@pytest.mark.parametrize("model_type", KNOWN)
def test_keys_that_are_ignored_have_none(model_type):
    keys, defaults = variations.variation(model_type, False), variations.defaults_of(model_type)
    changed = variations.with_ignored_keys_changed(model_type, defaults, keys)
    assert changed != keys
    before = varied_reference(model_type, False)
    after = references.reference(changed, with_cache=False)
    assert after.text == pytest.approx(before.text, rel=1e-3)
    for tower in {"vision", "audio"} - set(UNDESCRIBED.get(model_type, [])):
        assert getattr(after, tower) == pytest.approx(getattr(before, tower), rel=0.01), tower


def test_a_key_that_is_neither_read_nor_ignored_is_named():
    keys = {"model_type": "qwen3_vl", "text_config": {"ffn_rank": 8}, "vision_config": {"fold": 2}}
    notes = " ".join(unread(ridgesim.Workload(keys)))
    assert "ffn_rank" in notes
    assert "fold" in notes


@pytest.mark.parametrize(
    ("model_type", "key", "known"),
    [
        ("gemma4_text", "per_layer_config", {"head_dim": 128}),
        ("step3p5", "per_layer_config", {"num_attention_heads": 32}),
        ("step3p5", "attention_other_setting", {"num_attention_groups": 4}),
        ("mpt", "attn_config", {"alibi_bias_max": 8, "attn_pdrop": 0}),
        ("kimi_linear", "linear_attn_config", {"num_heads": 16}),
        ("glm5_next_text", "linear_attn_config", {"head_dim": 64}),
        ("minimax_m3", "sparse_attention_config", {"sparse_topk_blocks": 8}),
        ("nemotron-nas", "block_configs", {"ffn_mult": 1.0}),
        ("deepseek_v4", "compress_rates", {"compressed_sparse_attention": 8}),
    ],
)
def test_an_unknown_key_within_a_nested_value_is_named(model_type, key, known):
    def notes(inner):
        nested = {"per_layer_config": {"1": inner}, "block_configs": [{"ffn": inner}] * 8}
        keys = {"model_type": model_type, "num_hidden_layers": 8, key: nested.get(key, inner)}
        return unread(ridgesim.Workload(keys))

    assert notes(known) == []
    (note,) = notes(known | {"fold": 2})
    assert note.endswith(f": fold in {key}")


@pytest.mark.parametrize(
    ("keys", "tied"),
    [({}, True), ({"tie_word_embeddings": True}, True), ({"tie_word_embeddings": False}, False)],
)
def test_mistral3_says_when_its_head_is_tied_only_by_default(keys, tied):
    model = ridgesim.Workload({"model_type": "mistral3"} | keys)
    assert model["model.tied_embeddings"] == tied
    assert ("model.tied_embeddings=false" in model.info["note"]) == (not keys)


@pytest.mark.parametrize(
    "architecture",
    [
        *["BertModel", "BertForSequenceClassification", "BertForTokenClassification"],
        *["BertForMultipleChoice", "BertForQuestionAnswering", "DistilBertModel"],
        *["XLMRobertaForSequenceClassification", "ModernBertForTokenClassification"],
        *["ModernBertModel", "ViTModel", "ViTForImageClassification", "GPT2LMHeadModel"],
        *["Qwen3Model", "Qwen3ForSequenceClassification", "LlamaForTokenClassification"],
        *["T5Model", "T5EncoderModel"],
    ],
)
def test_the_head_is_the_one_that_architectures_names(architecture):
    keys = {
        "model_type": getattr(transformers, architecture).config_class.model_type,
        "architectures": [architecture],
        "num_hidden_layers": 2,
        # So many labels weigh more than the tolerance.
        "num_labels": 2000,
    }
    if keys["model_type"] == "t5":
        # Transformers gives the decoder this depth only under T5's own name for it.
        keys["num_layers"] = keys.pop("num_hidden_layers")
    expected = references.reference(keys, with_cache=False).text
    assert ridgesim.Workload(keys).info["text_parameters"] == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("tower", ["clip_vision_model", "siglip_vision_model", "pixtral"])
def test_llava_takes_the_tower_and_language_model_that_it_names(tower):
    keys = {
        "model_type": "llava",
        "text_config": {"model_type": "qwen2", "num_hidden_layers": 2},
        "vision_config": {"model_type": tower},
    }
    assert_agrees(keys, references.reference(keys))


def test_text_keys_may_lie_at_the_root():
    keys = {"model_type": "qwen2_5_vl", "num_hidden_layers": 3, "intermediate_size": 1024}
    assert_agrees(keys, references.reference(keys))


# Each row is a publisher's spelling, and transformers' spelling of the same model.
SPELLINGS = {
    "falcon": (
        {"model_type": "falcon", "n_layer": 3, "n_head": 32, "n_embed": 2048},
        {"model_type": "falcon", "num_hidden_layers": 3, "num_attention_heads": 32}
        | {"hidden_size": 2048},
    ),
    "kimi_k2": (
        {"model_type": "kimi_k2", "num_hidden_layers": 5},
        {"model_type": "deepseek_v3", "num_hidden_layers": 5},
    ),
    "mimo": (
        {"model_type": "mimo", "num_hidden_layers": 2, "num_nextn_predict_layers": 1},
        {"model_type": "qwen2", "num_hidden_layers": 2},
    ),
    "mimo_v2_flash": (
        {"model_type": "mimo_v2_flash", "num_hidden_layers": 3, "swa_num_key_value_heads": 8}
        | {"hybrid_layer_pattern": [1, 0, 0], "moe_layer_freq": [1, 0, 0]},
        {"model_type": "mimo_v2_flash", "num_hidden_layers": 3}
        | {"layer_types": ["sliding_attention", "full_attention", "full_attention"]}
        | {"mlp_layer_types": ["sparse", "dense", "dense"]},
    ),
    **{
        name: (
            {"model_type": name, "num_hidden_layers": 3, "attn_type_list": [0, 0, 1]},
            {"model_type": "minimax", "num_hidden_layers": 3}
            | {"layer_types": ["linear_attention", "linear_attention", "full_attention"]},
        )
        for name in ("minimax_m1", "minimax_text_01")
    },
    "minimax_m3": (
        {"model_type": "minimax_m3", "num_hidden_layers": 3, "first_k_dense_replace": 1}
        | {"sparse_attention_config": {"use_sparse_attention": True}},
        {"model_type": "minimax_m3_vl_text", "num_hidden_layers": 3, "moe_layer_freq": [0, 1, 1]}
        | {"layer_types": ["full_attention", "indexed_attention", "indexed_attention"]},
    ),
    # The MLP is 2 / 3 x 2.625 x 4,096 = 7,168 wide, and 32 heads in groups of 8 make 4 groups.
    "nemotron-nas": (
        {"model_type": "nemotron-nas", "num_hidden_layers": 2}
        | {
            "block_configs": [{"attention": {"n_heads_in_group": 8}, "ffn": {"ffn_mult": 2.625}}]
            * 2
        },
        {"model_type": "llama", "num_hidden_layers": 2}
        | {"num_key_value_heads": 4, "intermediate_size": 7168},
    ),
    "step3p5": (
        {"model_type": "step3p5", "num_hidden_layers": 3, "first_k_dense_replace": 1}
        | {"num_experts": 16},
        {"model_type": "step3p5", "num_hidden_layers": 3, "moe_layers_enum": "1,2"}
        | {"moe_num_experts": 16},
    ),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_publishers_spelling_gives_the_same_model(name):
    theirs, transformers_own = SPELLINGS[name]
    assert_agrees(theirs, references.reference(transformers_own))


@pytest.mark.parametrize(
    ("keys", "layers"),
    [
        ({"model_type": "deepseek_v3"}, 1),
        ({"model_type": "kimi_k2"}, 0),
        ({"model_type": "minimax_m2", "use_mtp": True, "num_mtp_modules": 3}, 3),
        ({"model_type": "minimax_m2", "use_mtp": False, "num_mtp_modules": 3}, 0),
        ({"model_type": "qwen3_5", "text_config": {"mtp_num_hidden_layers": 2}}, 2),
    ],
)
def test_prediction_layers_are_read_in_each_spelling(keys, layers):
    assert ridgesim.Workload(keys)["model.prediction.layers"] == layers


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"model_type": "llama", "layer_types": ["hyena"] * 32}, "hyena"),
        ({"model_type": "nemotron_h", "hybrid_override_pattern": "M*Q"}, "Q"),
        ({"model_type": "gemma2", "layer_types": ["full_attention"]}, "layer_types"),
        ({"model_type": "bert", "add_cross_attention": True}, "add_cross_attention"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(keys, named):
    with pytest.raises(ridgesim.InputError, match=named):
        ridgesim.Workload(keys)


def real_configs():
    """Each real config, with the parameters and cache bytes that were counted for it."""
    with (SHARED / "cases" / "hub" / "expected.csv").open() as file:
        for row in csv.DictReader(file):
            path = SHARED / "cases" / "hub" / row["folder"] / "config.json"
            yield path, row["text_parameters"], ""
    with (SHARED / "hf-configs" / "expected.csv").open() as file:
        for row in csv.DictReader(file):
            yield (
                SHARED / "hf-configs" / row["file"],
                row["text_params"],
                row["kv_bytes_per_token_bf16"],
            )


@pytest.mark.skipif(not SHARED.is_dir(), reason="the real configs in ../shared are absent")
def test_real_configs_give_their_counted_sizes():
    rows = list(real_configs())
    assert len(rows) > 40
    for path, parameters, cache_bytes in rows:
        keys = json.loads(path.read_text())
        keys.pop("quantization_config", None)
        model = ridgesim.Workload(keys)
        counted = model.info["text_parameters"]
        if keys["model_type"] == "step3p7":
            # Its count includes the vision tower.
            counted += model.info["vision_parameters"]
        assert counted == pytest.approx(int(parameters), rel=1e-3), path
        if cache_bytes:
            assert model.info["kv_bytes_per_token"] == int(cache_bytes), path
        assert unread(model) == [], path


@pytest.mark.skipif(not SHARED.is_dir(), reason="the real configs in ../shared are absent")
@pytest.mark.parametrize(
    ("preset", "config"),
    [
        ("deepseek-r1", "hf-configs/deepseek-v3.json"),
        ("deepseek-v3.2", "cases/hub/DeepSeek-V3.2"),
        ("glm-5", "cases/hub/GLM-5"),
        ("minimax-m2", "cases/hub/MiniMax-M2.5"),
        ("qwen3.5-27b", "cases/hub/Qwen3.5-27B"),
        ("qwen3.5-35b-a3b", "cases/hub/Qwen3.5-35B-A3B"),
        ("gemma-4-26b-a4b", "cases/hub/gemma-4-26B-A4B"),
    ],
)
def test_a_preset_has_the_sizes_of_its_published_config(preset, config):
    def sizes(source):
        info = ridgesim.Workload(source).info
        return {key: value for key, value in info.items() if not isinstance(value, str)}

    assert sizes(preset) == sizes(SHARED / config)
