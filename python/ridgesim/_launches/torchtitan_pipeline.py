"""torchtitan's schedules, and how its distributed/pipeline_parallel.py deals out the layers."""

import itertools
import re

from .draft import Draft
from .options import Options

_SCHEDULE = "parallelism.pipeline_parallel_schedule"
_PER_STAGE = "parallelism.pipeline_parallel_layers_per_stage"
_SPLIT_POINTS = "parallelism.pipeline_parallel_split_points"
_PARTS = "parallelism.module_fqns_per_model_part"
_FIRST_LESS = "parallelism.pipeline_parallel_first_stage_less_layers"
_LAST_LESS = "parallelism.pipeline_parallel_last_stage_less_layers"

# ridgesim's nearest schedule, the default chunks on a stage, and whether the two are the same.
_SCHEDULES = {
    "1F1B": ("1f1b", 1, True),
    "GPipe": ("gpipe", 1, True),
    "Interleaved1F1B": ("interleaved", 2, True),
    "LoopedBFS": ("gpipe", 2, True),
    "InterleavedZeroBubble": ("zero-bubble", 2, True),
    "ZBVZeroBubble": ("zero-bubble", 2, False),
    "DualPipeV": ("zero-bubble", 2, False),
    "PipelineScheduleSingle": ("1f1b", 1, False),
    "PipelineScheduleMulti": ("interleaved", 2, False),
}


def _listed_layers(options: Options, depth: int) -> list[int] | None:
    if parts := options.value(_PARTS, list):
        if not isinstance(parts, list) or not all(isinstance(part, list) for part in parts):
            raise options.error(_PARTS, "must be a list of lists; give each chunk's modules")
        return [sum(str(module).startswith("layers.") for module in part) for part in parts]
    if points := options.texts(_SPLIT_POINTS):
        if not all(re.fullmatch(r"layers\.[0-9]{1,5}", point) for point in points):
            raise options.error(_SPLIT_POINTS, 'must name layers; write each as "layers.4"')
        cuts = [0, *(int(point.removeprefix("layers.")) for point in points), depth]
        return [end - start for start, end in itertools.pairwise(cuts)]
    return None


def _even_layers(options: Options, depth: int, pp: int, vpp: int, fixed: bool) -> list[int]:
    """The embedding and the head count as layers, and the earliest chunks take what is over."""
    first, last = options.count(_FIRST_LESS, 1, 0), options.count(_LAST_LESS, 1, 0)
    weight = depth + first + last
    per_stage = options.optional_count(_PER_STAGE)
    chunks = -(-weight // per_stage) if per_stage and not fixed else pp * vpp
    if not 2 <= chunks <= depth + 2:
        raise options.error(
            _PER_STAGE if per_stage else "parallelism.pipeline_parallel_degree",
            f"cuts {depth} layers into {chunks} chunks; give from 2 to {depth + 2}",
        )
    layers = [weight // chunks + (chunk < weight % chunks) for chunk in range(chunks)]
    layers[0] -= first
    layers[-1] -= last
    return layers


def read_pipeline(options: Options, draft: Draft, pp: int) -> int:
    """Returns the layers in the largest chunk."""
    depth = draft.model_size("layers")
    options.skip(_SCHEDULE, _PER_STAGE, _SPLIT_POINTS, _PARTS, _FIRST_LESS, _LAST_LESS)
    if pp == 1:
        return depth
    schedule, vpp, exact = options.choice(_SCHEDULE, _SCHEDULES, "1F1B")
    own_vpp = draft.given_count("plan.vpp")
    listed = None if own_vpp else _listed_layers(options, depth)
    layers = listed or _even_layers(options, depth, pp, own_vpp or vpp, bool(own_vpp))
    if len(layers) % pp or sum(layers) != depth or min(layers) < 0:
        names = (_PARTS, _SPLIT_POINTS, _PER_STAGE, _FIRST_LESS, _LAST_LESS)
        raise options.error(
            next((name for name in names if options.values.get(name)), _SCHEDULE),
            f"its {len(layers)} chunks do not share {depth} layers among {pp} stages; give each "
            "stage the same number of chunks, and each layer one chunk",
        )
    draft["plan.vpp"] = len(layers) // pp
    draft["plan.schedule"] = schedule
    draft["plan.layers"] = "-".join(map(str, layers))
    if not exact:
        draft.notes.append(
            f"not modelled: {_SCHEDULE} {options.text(_SCHEDULE)} (it is timed as {schedule})"
        )
    return max(layers)
