"""The model's shape, with the defaults of NVIDIA/Megatron-LM's megatron/training/arguments.py."""

import ast
import itertools
import re

from .draft import Draft
from .options import Options

_MOST_LAYERS = 10_000
_REQUIRED = {"layers": "--num-layers", "hidden": "--hidden-size", "heads": "--num-attention-heads"}
_LATENT = {
    "q_rank": ("--q-lora-rank", 0),
    "kv_rank": ("--kv-lora-rank", 32),
    "nope_dim": ("--qk-head-dim", 128),
    "rope_dim": ("--qk-pos-emb-head-dim", 64),
    "v_dim": ("--v-head-dim", 128),
}


def _list_of(node: ast.expr) -> list[int]:
    """Sums and multiples of lists, which Megatron gives to `eval`."""
    match node:
        case ast.List(items) if all(isinstance(own, ast.Constant) for own in items):
            return [int(ast.literal_eval(own)) for own in items]
        case ast.BinOp(left, ast.Add(), right):
            return (_list_of(left) + _list_of(right))[: _MOST_LAYERS + 1]
        case ast.BinOp(part, ast.Mult(), ast.Constant(int(times))) | ast.BinOp(
            ast.Constant(int(times)), ast.Mult(), part
        ):
            items_once = _list_of(part)
            return items_once * min(times, _MOST_LAYERS // max(len(items_once), 1) + 1)
    raise ValueError


def _pattern(options: Options, name: str, layers: int) -> list[int] | int:
    """A period, or a 0 or a 1 for each layer."""
    text = options.text(name, "1")
    if re.fullmatch(r"[1-9][0-9]{0,3}", text):
        return int(text)
    try:
        if re.fullmatch(r"[0-9,+*()\[\] ]{1,2000}", text):
            pattern = _list_of(ast.parse(text.strip(), mode="eval").body)
            if len(pattern) == layers:
                return pattern
    except (SyntaxError, ValueError, MemoryError):
        pass
    raise options.error(
        name,
        f"is '{text[:40]}'; give a period, or a list of {layers} such as [0]*1+[1]*{layers - 1}",
    )


def _runs(pattern: list[int], one: str, zero: str) -> str:
    runs = [(one if on else zero, len(list(run))) for on, run in itertools.groupby(pattern)]
    return ",".join(f"{kind}*{count}" if count > 1 else kind for kind, count in runs)


def _read_vocabulary(options: Options, draft: Draft, tp: int) -> None:
    """It is padded so that each tensor rank gets a multiple of 128 rows."""
    if draft.take_optional("model.vocab", options, "--padded-vocab-size"):
        return
    size = options.optional_count("--vocab-size")
    if size is None:
        has_merges = "--merge-file" in options.values
        tokenizer = options.text("--tokenizer-type", "GPT2BPETokenizer" if has_merges else "")
        size = options.lists["vocabularies"].get(tokenizer)
        if size is None:
            draft.lack("the size of the vocabulary", "model.vocab=N")
            return
        draft.notes.append(
            f"the vocabulary is taken as {tokenizer}'s usual {size}; if not, add model.vocab=N"
        )
    multiple = options.count("--make-vocab-size-divisible-by", 128) * tp
    draft["model.vocab"] = -(-size // multiple) * multiple


def _read_attention(options: Options, draft: Draft, layers: int) -> None:
    if options.flag("--multi-latent-attention"):
        for key, (name, default) in _LATENT.items():
            draft[f"model.latent.{key}"] = options.count(name, default, 0)
    else:
        draft.take_optional("model.head_dim", options, "--kv-channels")
        if options.flag("--group-query-attention"):
            draft.take("model.kv_heads", options, "--num-query-groups", 1)
        elif "--num-query-groups" in options.values:
            draft.notes.append("--num-query-groups does nothing without --group-query-attention")
        draft["model.qk_norm"] = options.flag("--qk-layernorm") or None
    if window := options.text("--window-size"):
        if not (found := re.fullmatch(r"\(?([0-9]{1,9}), ?0\)?", window)):
            raise options.error("--window-size", f"is '{window[:40]}'; write it as 4095,0")
        # The window counts the tokens before the query's own.
        draft["model.window"] = int(found[1]) + 1
        if "--window-attn-skip-freq" in options.values:
            own = _pattern(options, "--window-attn-skip-freq", layers)
            windowed = own if isinstance(own, list) else [1] * (own - 1) + [0]
            draft["model.mixers"] = _runs(windowed, "window", "attention")


def _read_positions(options: Options, draft: Draft, seq_len: int | None) -> None:
    kinds = {own: own for own in ("learned_absolute", "rope", "mrope", "yarn", "relative", "none")}
    kind = options.choice("--position-embedding-type", kinds, "learned_absolute")
    if options.flag("--use-rotary-position-embeddings") or kind in ("rope", "mrope", "yarn"):
        return
    draft["model.rope"] = options.flag("--multi-latent-attention")
    if kind == "learned_absolute":
        draft["model.positions"] = options.optional_count("--max-position-embeddings") or seq_len


def _read_experts(options: Options, draft: Draft, layers: int) -> None:
    if not draft.take_optional("model.experts", options, "--num-experts"):
        return
    draft.take("model.top_k", options, "--moe-router-topk", 2)
    draft.take_optional("model.expert_ffn", options, "--moe-ffn-hidden-size")
    if draft.take_optional("model.shared_ffn", options, "--moe-shared-expert-intermediate-size"):
        draft["model.shared_experts"] = 1
    own = _pattern(options, "--moe-layer-freq", layers)
    routed = own if isinstance(own, list) else [1] + [0] * (own - 1)
    if routed == sorted(routed):
        draft["model.dense_layers"] = routed.count(0) or None
    else:
        draft["model.feed_forwards"] = _runs(routed, "experts", "dense")


def read_model(options: Options, draft: Draft, tp: int, seq_len: int | None) -> None:
    options.skip(*options.lists["shape"])
    if draft.has_own_model():
        return
    sizes = {
        key: draft.take_optional(f"model.{key}", options, own) for key, own in _REQUIRED.items()
    }
    if not any(sizes.values()):
        draft.lack("the model", "model=NAME")
        return
    for key, name in _REQUIRED.items():
        if not sizes[key]:
            draft.lack(name, f"model.{key}=N")
    layers, hidden = sizes["layers"] or 1, sizes["hidden"] or 1
    swiglu = options.flag("--swiglu")
    draft.take(
        "model.ffn", options, "--ffn-hidden-size", hidden // 24 * 64 if swiglu else 4 * hidden
    )
    _read_vocabulary(options, draft, tp)
    if not sizes["layers"]:
        return
    _read_attention(options, draft, layers)
    draft["model.mlp"] = "swiglu" if options.flag("--quick-geglu") or swiglu else "gelu"
    norms = {"LayerNorm": "layernorm", "RMSNorm": "rmsnorm"}
    draft["model.norm"] = options.choice("--normalization", norms, "LayerNorm")
    draft["model.bias"] = not options.flag("--disable-bias-linear") or None
    draft["model.qkv_bias"] = options.flag("--add-qkv-bias") or None
    draft["model.tied_embeddings"] = (
        not options.flag("--untie-embeddings-and-output-weights") or None
    )
    _read_positions(options, draft, seq_len)
    _read_experts(options, draft, layers)
    draft["model.prediction.layers"] = options.count("--mtp-num-layers", 0, 0) or None
