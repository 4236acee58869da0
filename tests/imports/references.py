"""What transformers builds from a config on the meta device: its parameters and its cache."""

import contextlib
import copy
import dataclasses
import functools
import json
import re
from unittest import mock

import torch
import transformers
from transformers.cache_utils import Cache
from transformers.initialization import no_init_weights

# Every ratio of compression in the tests divides this, so that no entry is partly filled.
TOKENS = 128

# The first of these that has a class for the config builds it, unless it names its own.
MAPPINGS = [
    transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING,
    transformers.MODEL_FOR_SPEECH_SEQ_2_SEQ_MAPPING,
    transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING,
    transformers.MODEL_FOR_MASKED_LM_MAPPING,
    transformers.MODEL_FOR_IMAGE_CLASSIFICATION_MAPPING,
    transformers.MODEL_FOR_CAUSAL_LM_MAPPING,
    transformers.MODEL_FOR_MULTIMODAL_LM_MAPPING,
    transformers.MODEL_MAPPING,
]

# Their makers keep index keys in fp8, with a 4-byte scale for every 128 values.
FP8_INDEX = {"deepseek_v32", "deepseek_v4", "glm_moe_dsa", "glm5_next", "glm5_next_text"}

# These classes cannot be built or run with their own defaults, which leave these keys null.
MISSING = {
    "deepseek_v2": {"num_experts_per_tok": 6},
    "ministral": {"head_dim": 128},
    "nemotron": {"num_key_value_heads": 48},
    "step3p5": {"sliding_window": 512},
    "step3p7": {"text_config": {"sliding_window": 512}},
}


@dataclasses.dataclass(frozen=True)
class Reference:
    text: int
    vision: int
    audio: int
    cache_bytes: float | None
    layer_types: list[str] | None


def knows(model_type):
    return model_type in transformers.CONFIG_MAPPING


def config_of(keys):
    return transformers.CONFIG_MAPPING[keys["model_type"]].from_dict(copy.deepcopy(keys))


def saved(keys):
    """Every key of the config, as a config.json that transformers wrote would hold it."""
    return json.loads(json.dumps(config_of(keys).to_dict()))


def build(config):
    """The model, and whether it is a language model that transformers has no head for."""
    if config.architectures:
        kind, headless = getattr(transformers, config.architectures[0]), False
    elif config.model_type == "step3p5":
        kind, headless = transformers.Step3p7TextModel, True
    else:
        mapping = next(mapping for mapping in MAPPINGS if type(config) in mapping)
        kind, headless = mapping[type(config)], mapping is transformers.MODEL_MAPPING
    from_config = transformers.AutoModel.from_config

    def without_timm(part, **keywords):
        is_mobilenet = part.model_type == "gemma3n_vision"
        return torch.nn.Identity() if is_mobilenet else from_config(part, **keywords)

    with (
        torch.device("meta"),
        no_init_weights(),
        mock.patch.object(transformers.AutoModel, "from_config", without_timm),
    ):
        model = kind._from_config(config, dtype=torch.bfloat16)
    model.tie_weights()
    return model.eval(), headless


def part_of(name, config):
    if re.search("audio|sound", name):
        return "audio"
    if re.search("vision|visual|mm_projector|modal_projector|mlp1", name):
        return "vision" if hasattr(config, "vision_config") else "audio"
    return "text"


def signature(layer):
    """Layers that agree in this put tensors of the same shapes in the cache."""
    shapes = [(name, weight.shape) for name, weight in layer.named_parameters()]
    flags = [v for module in layer.modules() for v in vars(module).values() if isinstance(v, bool)]
    return (*shapes, *flags)


def run_once_each(layers, written):
    """A layer like an earlier one repeats its output and its writes, which saves most time."""
    results = {}

    def forward(key, own_forward, *arguments, **keywords):
        if key in results:
            written.append(results[key][1])
        else:
            before = sum(written)
            output = own_forward(*arguments, **keywords)
            results[key] = output, sum(written) - before
        return results[key][0]

    for layer in layers:
        layer.forward = functools.partial(forward, signature(layer), layer.forward)


@contextlib.contextmanager
def counting_writes(written, fp8_index):
    """Counts the bytes that layers hand to the cache, before any window drops some."""
    update, update_compressed = Cache.update, Cache.update_compressed_states

    def count(cache, keys, values, *arguments, **keywords):
        # Cross-attention caches the encoder's one token, which does not grow with the output.
        if keys.shape[-2] == TOKENS:
            written.append(2 * keys.numel() + (0 if values is keys else 2 * values.numel()))
        return update(cache, keys, values, *arguments, **keywords)

    def count_compressed(cache, states, *arguments, **keywords):
        in_fp8 = fp8_index and keywords.get("name", "indexer") == "indexer"
        written.append(states.numel() * (1 + 4 / 128 if in_fp8 else 2))
        return update_compressed(cache, states, *arguments, **keywords)

    with (
        mock.patch.object(Cache, "update", count),
        mock.patch.object(Cache, "update_compressed_states", count_compressed),
    ):
        yield


def cache_bytes(model):
    """Bytes for each token at 16 bits, from a forward pass. An encoder has none."""
    masks_words = type(model.config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
    if masks_words or model.main_input_name == "pixel_values":
        return None
    if model.config.model_type == "falcon":
        # Transformers repeats Falcon's keys for every query head, which no server does.
        fused = (layer.self_attention.query_key_value for layer in model.transformer.h)
        return sum(2 * (matrix.out_features - matrix.in_features) for matrix in fused)
    decoder = model.get_decoder()
    inputs = {"input_ids": torch.zeros(1, TOKENS, dtype=torch.long, device="meta")}
    if model.config.is_encoder_decoder:
        shape = (1, 1, model.config.d_model)
        inputs["encoder_hidden_states"] = torch.zeros(shape, dtype=torch.bfloat16, device="meta")
    for module in decoder.modules():
        # Grouped products refuse an odd width, and experts leave the cache alone.
        if type(module).__name__ == "DeepseekV2Moe":
            module.forward = lambda states: states
    written = []
    lists = (m for m in decoder.modules() if isinstance(m, torch.nn.ModuleList))
    run_once_each(next(lists), written)
    fp8_index = model.config.get_text_config().model_type in FP8_INDEX
    with torch.no_grad(), counting_writes(written, fp8_index):
        decoder(**inputs, use_cache=True)
    return sum(written) / TOKENS


def layer_types(config):
    kinds = getattr(config, "layer_types", None)
    if config.model_type == "minimax" and config.sliding_window:
        # Its modelling code gives the window to every layer that it calls full.
        return [kind.replace("full", "sliding") for kind in kinds]
    return kinds


def reference(keys, with_cache=True):
    config = config_of(MISSING.get(keys["model_type"], {}) | keys)
    model, headless = build(config)
    counts = {"text": 0, "vision": 0, "audio": 0}
    for name, weight in model.named_parameters():
        counts[part_of(name, config)] += weight.numel()
    if headless and not getattr(config, "tie_word_embeddings", False):
        counts["text"] += model.get_input_embeddings().weight.numel()
    return Reference(
        **counts,
        cache_bytes=cache_bytes(model) if with_cache else None,
        layer_types=layer_types(config.get_text_config()),
    )
