"""The family files as data, and seeded configs that change the keys which they read or ignore."""

import dataclasses
import fnmatch
import functools
import pathlib
import random
import re

import references
import yaml

FOLDER = pathlib.Path(__file__).parents[2] / "workloads" / "hugging-face"
MODEL_TYPES = sorted(path.stem for path in (FOLDER / "model-types").glob("*.yaml"))


@dataclasses.dataclass
class Family:
    reads: set[str] = dataclasses.field(default_factory=set)
    aliases: dict[str, str] = dataclasses.field(default_factory=dict)
    ignores: list[str] = dataclasses.field(default_factory=list)
    parts: dict[str, str] = dataclasses.field(default_factory=dict)

    def merge(self, name):
        (path,) = FOLDER.glob(f"*/{name}.yaml")
        sections = yaml.safe_load(path.read_text())
        for other in sections.get("like", []):
            self.merge(other)
        self.reads -= set(sections.get("ignores", []))
        self.reads |= set(sections.get("reads", {}))
        self.ignores += sections.get("ignores", [])
        self.aliases |= sections.get("aliases", {})
        self.parts |= sections.get("parts", {})
        return self

    def read_as(self, key):
        """The name under which it reads this key, or None."""
        name = self.aliases.get(key, key)
        return name if name in self.reads else None

    def is_ignored(self, key):
        return not self.read_as(key) and any(fnmatch.fnmatchcase(key, p) for p in self.ignores)


@functools.cache
def family(name):
    return Family().merge("every-model").merge(name)


@functools.cache
def remarks():
    """The text of every note that a family can give."""
    files = (yaml.safe_load(path.read_text()) for path in FOLDER.glob("*/*.yaml"))
    return [note for sections in files for note in sections.get("notes", {})]


DEPTH = 8

# The values for keys that depend on others, or that have no default to scale. Widths are large,
# so that norms and biases stay under the tolerance. Experts and words are few, so that they do
# not hide a mistake in a smaller matrix. The first pattern that matches the whole key applies.
CHOICES = {
    "vocab_size.*": [3000, 5000],
    "hidden_size|d_model|embed_dim|projection_hidden_size": [3072],
    "(num|encoder|decoder)_attention_heads": [8, 16, 24],
    "num_(global_)?key_value_heads": [2, 4],
    "num_sliding_attention_heads": [32, 40],
    "(global_)?head_dim": [96, 160],
    "moe_intermediate_size": [384, 640],
    "(.*_)?intermediate_size(_mlp)?|.*_ffn_dim|share_expert_dim": [2560, 3584, 5632],
    "n_routed_experts|num_experts": [16, 24],
    "num_experts_per_tok|top_k_experts": [2, 3],
    "n_shared_experts|first_k_dense_replace": [2, 3],
    "num_kv_shared_layers": [2],
    "(en|de)coder_layers|num_decoder_layers|max_window_layers": [3, 5],
    "decoder_sparse_step|.*_interval|interleave_moe_layer_step|index_topk_freq": [2, 3],
    "sliding_window_pattern|global_attn_every_n_layers|index_skip_topk_offset": [2, 4],
    "sliding_window|attention_chunk_size": [192, 640],
    "q_lora_rank|moe_latent_size|word_embed_proj_dim": [640, 1280],
    "num_nextn_predict_layers": [2],
    "mlp_only_layers|moe_layers": [[1, 5], [0, 2, 3]],
    "deepstack_visual_indexes|fullatt_block_indexes": [[1], [0, 2]],
    "vision_feature_layer": [[-1, -2]],
    "merge_kernel_size": [[3, 3]],
    "subsampling_conv_channels": [[64, 48]],
    "spatial_merge_size|pooling_kernel_size": [1, 4],
    "mlp_ratio": [2, 3],
    "feed_forward_proj": ["relu", "gated-gelu"],
    "mamba_ssm_cache_dtype": ["bfloat16"],
    "gating": [False, "per-head"],
    "compress_rates": [{"compressed_sparse_attention": 8, "heavily_compressed_attention": 32}],
    "compress_rate_csa": [2],
    "compress_rate_hca": [64],
    "compress_ratios": [[0, 4, 128, 128, 4, 0, 4, 4, 0]],
    "hybrid_override_pattern": ["M*E-MM*EE"],
    "index_topk_pattern": ["FSFFSSFF"],
    "kv_source_layers": [[]],
    "moe_layers_enum": ["1,4,5"],
    "attention_other_setting": [{"num_attention_heads": 48}],
    "linear_attn_config": [{"num_heads": 12, "head_dim": 96, "short_conv_kernel_size": 3}],
    "sparse_attention_config": [
        {"sparse_num_index_heads": 8, "sparse_index_dim": 96, "sparse_attention_freq": [0, 1] * 4}
    ],
}

# The entries of lists that have one for each layer.
BY_LAYER = {
    "mlp_layer_types": ["dense", "sparse"],
    "indexer_types": ["full", "shared"],
    "no_rope_layers": [1, 0],
    "moe_layer_freq": [0, 1],
    "num_attention_heads_per_layer": [16, 32, 40],
    "layers_block_type": ["mamba", "attention", "mlp", "moe"],
}

# Transformers reads these keys, but does not save them.
UNSAVED = {
    "deepseek_v4": ["compress_ratios", "compress_rate_csa", "compress_rate_hca"],
    "gemma3_text": ["sliding_window_pattern"],
    "gemma4_text": ["global_head_dim", "num_global_key_value_heads"],
    "gemma4_unified_text": ["global_head_dim", "num_global_key_value_heads"],
    "glm5_next_text": ["linear_attn_config"],
    "glm_moe_dsa": ["index_topk_freq", "index_skip_topk_offset"],
    "kimi_linear": ["linear_attn_config", "first_k_dense_replace"],
    "minimax_m3_vl_text": ["sparse_attention_config", "moe_layer_freq"],
    "mistral_large4_text": ["index_topk_pattern", "no_rope_layer_interval"],
    "modernbert": ["global_attn_every_n_layers"],
    "nemotron_h": ["hybrid_override_pattern"],
    "qwen3_5_moe_text": ["full_attention_interval"],
    "qwen3_5_text": ["full_attention_interval"],
    "qwen3_moe": ["head_dim"],
    "qwen3_next": ["full_attention_interval"],
    "step3p5": ["moe_layers_enum", "attention_other_setting"],
}

# These override other keys, so only the second variation has them.
OVERRIDING = {
    *BY_LAYER,
    *["layer_types", "moe_layers", "linear_attn_config", "num_sliding_attention_heads"],
    *["compress_rate_csa", "compress_rate_hca"],
} - {"moe_layer_freq"}

# These have tests of their own, or transformers derives them from other keys.
LEFT_ALONE = {
    *["model_type", "id2label", "add_cross_attention", "is_decoder", "is_gated_act"],
    *["use_bidirectional_attention", "per_layer_config", "attn_config"],
    *["mtp_layers_block_type", "mtp_layer_types", "mtp_mlp_layer_types"],
}

# Here ridgesim follows the publisher's code, and transformers ignores the key.
PUBLISHERS = {
    "mpt": {"expansion_ratio"},
    "t5": {"tie_word_embeddings"},
    "mt5": {"tie_word_embeddings"},
}

# Transformers refuses any other value for these ignored keys.
FIXED = {"moe_apply_router_weight_on_input", "video_temporal_patch_size"}

# The kinds of layer that a family can have, where its default config lacks one.
LAYER_TYPES = {
    "deepseek_v4": [
        "sliding_attention",
        "compressed_sparse_attention",
        "heavily_compressed_attention",
    ],
    "minimax_m3_vl_text": ["full_attention", "indexed_attention"],
    "laguna": ["full_attention", "sliding_attention"],
    "ministral": ["full_attention", "sliding_attention"],
    "step3p5": ["full_attention", "sliding_attention"],
}


def by_layer(entries, rng):
    """Each entry comes early, since a layer that reuses another's work needs one before it."""
    return entries + rng.choices(entries, k=DEPTH - len(entries))


def changed(name, key, default, second, rng):
    """A value for the key that the file `name` reads as `key`."""
    if key == "num_hidden_layers":
        return DEPTH
    if key == "layer_types":
        return by_layer(LAYER_TYPES.get(name) or sorted(set(default)), rng)
    if key in BY_LAYER:
        return by_layer(BY_LAYER[key], rng)
    for pattern, choices in CHOICES.items():
        if re.fullmatch(pattern, key):
            return rng.choice([value for value in choices if value != default] or choices)
    if isinstance(default, bool):
        # Each switch is flipped in one of the two variations.
        return default != (second == (random.Random(f"{name} {key}").random() < 0.5))
    if default == 0:
        return 32
    return default * 2 if second or default < 2 else default // 2


def demands(name, defaults, keys):
    """What transformers requires of some keys, once others have changed."""
    needs = {"pad_token_id": 0} if defaults.get("pad_token_id") else {}
    if "kv_lora_rank" in keys:
        needs["num_key_value_heads"] = keys["num_attention_heads"]
    if "kv_source_layers" in keys:
        # A layer can reuse only the cache of one that rotates its keys as it does.
        rotary = keys.get("no_rope_layers") or [
            (layer + 1) % keys["no_rope_layer_interval"] != 0 for layer in range(DEPTH)
        ]
        needs["kv_source_layers"] = [*range(5), *(rotary.index(kind) for kind in rotary[5:])]
    if name == "falcon" and not keys["new_decoder_architecture"]:
        needs["num_kv_heads"] = keys["num_attention_heads"]
    if name in ("qwen2_vl_text", "qwen2_5_vl_text"):
        angles = keys["hidden_size"] // keys["num_attention_heads"] // 2
        sections = [angles - 32, 16, 16]
        needs["rope_parameters"] = {"rope_type": "default", "mrope_section": sections}
    if name == "glm5_next_text":
        needs["qk_rope_head_dim"] = 0
    if name == "glm5_next_text" and "indexer_types" in keys:
        # A layer can reuse only the pick of the layer just before it.
        needs["layer_types"] = ["indexed_attention", *keys["layer_types"][:-1]]
        needs["indexer_types"] = ["full", "shared"] + ["full"] * (DEPTH - 2)
    if name == "minimax_m3_vl_text":
        needs["num_key_value_heads"] = keys["sparse_attention_config"]["sparse_num_index_heads"]
    if name == "step-tower":
        needs["mlp_ratio"] = float(keys["mlp_ratio"])
    return needs


def varied(name, defaults, second, rng):
    """New values for every key that the config class has and the file `name` reads."""
    own, keys, values = family(name), {}, {}
    for key in [*defaults, *UNSAVED.get(name, [])]:
        read = own.read_as(key)
        if key in own.parts and defaults[key] is not None:
            keys[key] = varied(own.parts[key], defaults[key], second, rng)
        elif read is None or read in own.parts or read in LEFT_ALONE | PUBLISHERS.get(name, set()):
            continue
        elif second or read not in OVERRIDING:
            if read not in values:
                values[read] = changed(name, read, defaults.get(key), second, rng)
            keys[key] = values[read]
    return keys | demands(name, defaults, keys)


@functools.cache
def defaults_of(model_type):
    """The class's saved config, with the towers that it has only on request."""
    optional = {key: {} for key in family(model_type).parts if model_type.startswith("gemma4")}
    return references.saved({"model_type": model_type} | optional)


def variation(model_type, second):
    rng = random.Random(f"{model_type} {second}")
    return {"model_type": model_type} | varied(model_type, defaults_of(model_type), second, rng)


def with_ignored_keys_changed(name, defaults, keys):
    """`keys`, and a new value for each number or switch of the class that the file ignores."""
    own, result = family(name), dict(keys)
    for key, default in defaults.items():
        if key in own.parts and key in keys:
            result[key] = with_ignored_keys_changed(own.parts[key], default, keys[key])
        elif key in keys or key in FIXED or not own.is_ignored(key):
            continue
        elif isinstance(default, bool):
            result[key] = not default
        elif isinstance(default, float):
            result[key] = default / 2 or 0.25
        elif isinstance(default, int):
            result[key] = default * 2 or 1
    return result
