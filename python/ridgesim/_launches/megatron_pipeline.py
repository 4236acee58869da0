"""The four ways in which Megatron-LM's arguments cut the layers into chunks."""

import re

from .draft import Draft
from .options import Options

_STAGES = "--pipeline-model-parallel-size"
_LAYOUT = "--pipeline-model-parallel-layout"
_PER_CHUNK = "--num-layers-per-virtual-pipeline-stage"
_CHUNKS = "--num-virtual-stages-per-pipeline-rank"
_ENDS = ("--decoder-first-pipeline-num-layers", "--decoder-last-pipeline-num-layers")
_COUNTED = ("--account-for-embedding-in-pipeline-split", "--account-for-loss-in-pipeline-split")
_LONGEST_LAYOUT = 30_000


def _from_layout(options: Options) -> list[int]:
    """In "Et*3|(tt|)*2,tL", each t is a layer and each bar ends a chunk."""
    layout = options.text(_LAYOUT).replace(",", "").replace("\\", "")
    repeat = re.compile(r"(?:\(([Etm|L]+)\)|([EtmL|]))\*([0-9]{1,4})(?![0-9])")
    for _ in range(1000):
        if len(layout) > _LONGEST_LAYOUT or not (found := repeat.search(layout)):
            break
        times = min(int(found[3]), _LONGEST_LAYOUT // len(found[1] or found[2]) + 1)
        layout = layout[: found.start()] + (found[1] or found[2]) * times + layout[found.end() :]
    if len(layout) > _LONGEST_LAYOUT or not re.fullmatch(r"[EtmL|]+", layout):
        raise options.error(_LAYOUT, 'is not a layout; write it like "Et*3|(tt|)*2,tL"')
    return [chunk.count("t") for chunk in layout.split("|")]


def _from_ends(options: Options, depth: int, pp: int, vpp: int) -> list[int]:
    first, last = (options.optional_count(name, 0) for name in _ENDS)
    others = pp - (first is not None) - (last is not None)
    each = (depth - (first or 0) - (last or 0)) // max(others, 1)
    stages = [each if first is None else first, *[each] * (pp - 2), each if last is None else last]
    return [layers // vpp for layers in stages] * vpp


def _even(options: Options, depth: int, pp: int, vpp: int | None) -> list[int]:
    embedding, loss = map(options.flag, _COUNTED)
    weight = depth + embedding + loss
    per_chunk = options.optional_count(_PER_CHUNK)
    if vpp is None and per_chunk and weight % (pp * per_chunk):
        raise options.error(
            _PER_CHUNK, f"{pp} stages of such chunks cannot hold {weight} layers; give a divisor"
        )
    chunks = pp * (vpp or (weight // (pp * per_chunk) if per_chunk else 1))
    layers = [weight // chunks] * chunks
    layers[0] -= embedding
    layers[-1] -= loss
    return layers


def read_pipeline(options: Options, draft: Draft, pp: int) -> None:
    options.skip(_LAYOUT, _PER_CHUNK, _CHUNKS, *_ENDS, *_COUNTED)
    if pp == 1:
        return
    depth = draft.model_size("layers")
    vpp = draft.given_count("plan.vpp") or options.optional_count(_CHUNKS)
    if pp * (vpp or 1) > depth + 2:
        raise options.error(_STAGES, f"{depth} layers cannot fill so many chunks; lower it")
    ends = [name for name in _ENDS if name in options.values]
    if "plan.layers" in draft.given:
        name, layers = "", [0] * len(re.findall(r"\d+", draft.given["plan.layers"]))
    elif _LAYOUT in options.values:
        name, layers = _LAYOUT, _from_layout(options)
    elif ends:
        name, layers = ends[0], _from_ends(options, depth, pp, vpp or 1)
    else:
        name, layers = _STAGES, _even(options, depth, pp, vpp)
    if name and (len(layers) % pp or sum(layers) != depth or min(layers) < 0):
        raise options.error(
            name,
            f"does not share {depth} layers evenly among {pp} stages; change it, or list each "
            "chunk's layers as in plan.layers=7-8-8-7",
        )
    draft["plan.vpp"] = vpp = max(len(layers) // pp, 1)
    draft["plan.schedule"] = "interleaved" if vpp > 1 else "1f1b"
    if len(set(layers)) > 1:
        draft["plan.layers"] = "-".join(map(str, layers))
