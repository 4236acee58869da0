"""A torchtitan TOML file. Names and defaults are those of pytorch/torchtitan's
config/job_config.py, and the older names that it has had for them."""

import re
import tomllib
from pathlib import Path

from .._core import InputError
from .draft import Draft
from .options import Options, data, flattened, shown
from .torchtitan_pipeline import read_pipeline

_TYPES = {"bfloat16": "bf16", "float32": "fp32"}
_LOCAL_BATCH = "training.local_batch_size"
_GLOBAL_BATCH = "training.global_batch_size"
_SHARD = "parallelism.data_parallel_shard_degree"


def _options(path: str, text: str) -> Options:
    try:
        document = tomllib.loads(text)
    except ValueError as error:
        line = "".join(f":{own}" for own in re.findall(r"at line (\d+)", str(error)))
        raise InputError(f"{path}{line}: is not TOML: {error}; correct it") from None
    if not any(isinstance(document.get(own), dict) for own in ("model", "training", "parallelism")):
        raise InputError(
            f"{path}: is not a torchtitan config, as it has no [model], [training] or "
            "[parallelism]; give the file that is passed as --job.config_file"
        )
    values = dict(flattened(document))
    for old, new in data("options")["torchtitan"]["renamed"].items():
        if old in values and new not in values:
            values[new] = values.pop(old)
    return Options("torchtitan", path, text, values)


def _read_model(options: Options, draft: Draft) -> None:
    name, flavor = options.text("model.name", "llama3"), options.text("model.flavor")
    if draft.has_own_model():
        return
    flavors = data("flavors").get(name, {})
    shape = flavors.get(re.sub(r"_(flex|varlen)(_attn)?$", "", flavor))
    if isinstance(shape, str):
        draft["model"] = shape
    elif shape:
        for key, value in flattened(shape, "model."):
            draft[key] = value
        draft["model.name"] = f"{name}-{flavor}"
    elif "model.layers" in draft.given:
        return
    elif not flavor:
        draft.lack("model.flavor", "model=NAME")
    else:
        known = f"the flavors of {name} are {', '.join(flavors)}"
        draft.lack(
            f"a model that ridgesim knows ({shown(name)} {shown(flavor)} is not one; "
            f"{known if flavors else 'the names are ' + ', '.join(data('flavors'))})",
            "model=NAME",
        )


def _read_sharding(options: Options, draft: Draft, tp: int, cp: int, pp: int) -> int | None:
    """Returns the replicas. FSDP shards over the context ranks too."""
    copies = options.count("parallelism.data_parallel_replicate_degree", 1)
    shard = options.count(_SHARD, -1, -1)
    if shard == 0:
        raise options.error(_SHARD, "is 0; give 1 or more, or -1 for all the ranks that are left")
    replicas = draft.replicas(copies * shard * tp * cp * pp if shard > 0 else None, tp * cp * pp)
    policies = {"default": pp == 1, "always": True, "never": False}
    reshards = options.choice("parallelism.fsdp_reshard_after_forward", policies, "default")
    draft["plan.zero"] = 3 if reshards else 2
    if replicas is None:
        if copies > 1:
            draft.lack("the chips, on which the sharded groups depend", "chips=N")
        return None
    if shard == 1:
        copies = replicas
    if replicas % copies:
        raise options.error(
            "parallelism.data_parallel_replicate_degree",
            f"{copies} does not divide the {replicas} data-parallel ranks; change it or chips=N",
        )
    group = replicas // copies * cp
    if group == 1:
        draft["plan.zero"] = 0
    else:
        draft["plan.fsdp_shard"] = group
    return replicas


def _read_batch(options: Options, draft: Draft, replicas: int | None, pp: int) -> None:
    seq_len = draft.take("job.seq_len", options, "training.seq_len", 2048)
    local = options.count(_LOCAL_BATCH, 8)
    pipelined = options.count("parallelism.pipeline_parallel_microbatch_size", 1)
    draft["plan.micro_batch"] = micro_batch = pipelined if pp > 1 else local
    if local % micro_batch:
        raise options.error(
            _LOCAL_BATCH, f"{local} is not a multiple of the pipeline's micro-batch; change either"
        )
    stated = options.count(_GLOBAL_BATCH, -1, -1)
    batch = draft.given_count("job.batch") or (stated if stated > 0 else local * (replicas or 0))
    steps = options.optional_count("training.steps")
    if not batch:
        draft.note_no_chips(f", with ridgesim's default batch in place of {local} for each replica")
        return
    draft["job.batch"] = batch
    draft["job.tokens"] = steps and steps * batch * seq_len
    if replicas is None:
        draft.note_no_chips()
        return
    each = draft.given_count("plan.micro_batch") or local
    draft.check_batch(options, _GLOBAL_BATCH, batch, each, replicas)
    if pp > 1 and batch > local * replicas:
        draft.notes.append(
            f"not modelled: {_GLOBAL_BATCH} (torchtitan drains the pipeline after each local "
            "batch, and ridgesim only once a step)"
        )


def _read_recompute(options: Options, draft: Draft, chunk_layers: int) -> None:
    name = "activation_checkpoint.selective_ac_option"
    modes = {own: own for own in ("none", "selective", "full", "memory_budget")}
    mode = options.choice("activation_checkpoint.mode", modes, "selective")
    option = options.value(name, str)
    period = "2" if option is None else str(option)
    if "plan.recompute" in draft.given:
        return
    if mode == "memory_budget":
        draft.notes.append(
            "not modelled: activation_checkpoint.mode memory_budget (plan.recompute is left open)"
        )
    elif mode != "selective":
        draft["plan.recompute"] = mode
    elif period == "op":
        draft["plan.recompute"] = "selective"
        draft.notes.append(
            f"not modelled: {name} op (it also redoes every other product, and ridgesim only "
            "norms, activations and routing)"
        )
    elif not re.fullmatch(r"[1-9][0-9]{0,5}", period):
        raise options.error(name, f'is {shown(option)}; give "op", or N for every Nth layer')
    else:
        layers = chunk_layers // int(period)
        draft["plan.recompute"] = "full" if layers else "none"
        draft["plan.recompute_layers"] = layers if 0 < layers < chunk_layers else None


def _read_types(options: Options, draft: Draft) -> None:
    stored = options.choice("training.dtype", _TYPES, "float32")
    dtype = options.choice("training.mixed_precision_param", _TYPES, "bfloat16")
    for converter in options.texts("model.converters") or []:
        if converter in options.lists["converters"]:
            dtype = options.lists["converters"][converter]
        else:
            draft.notes.append(f"not modelled: model.converters {converter}")
    draft["job.dtype"] = "fp8" if options.flag("float8.enable_float8_linear") else dtype
    grouped = any("grouped_mm" in own for own in options.texts("model.converters") or [])
    if (
        draft.keys["job.dtype"] not in _TYPES.values()
        and draft.model_size("experts")
        and not grouped
    ):
        draft.notes.append(
            "not modelled: experts left in 16 bits (they are timed in 8, as the rest)"
        )
    draft["software.gradient_dtype"] = stored
    draft["software.reduction_dtype"] = options.choice(
        "training.mixed_precision_reduce", _TYPES, "float32"
    )
    if stored != "fp32":
        draft.notes.append("not modelled: training.dtype (the optimizer's state stays in fp32)")
    elif draft.keys["plan.zero"] == 0 and draft.keys["plan.tp"] * draft.keys["plan.pp"] > 1:
        draft.notes.append(
            "some versions of torchtitan compute in fp32 where there is no FSDP; if yours does, "
            "add job.dtype=fp32"
        )
    if draft.keys["job.dtype"] in _TYPES.values():
        options.skip(
            *(name for name in options.values if re.match(r"(float8|mx|quantize)\.", name))
        )


def _read_software(options: Options, draft: Draft) -> None:
    components = options.texts("compile.components")
    compiled = ["model", "loss"] if components is None else components
    if not options.flag("compile.enable"):
        compiled = []
    asynchronous = options.flag("parallelism.enable_async_tensor_parallel")
    if "model" in compiled:
        draft["software"] = "torch-compile"
        draft["software.overlap.tensor"] = asynchronous or None
    else:
        draft["software"] = "torch"
        draft["software.kernels.attention_duty"] = 1
        draft["software.fusion.loss"] = "loss" in compiled


def read(text: str, draft: Draft) -> None:
    options = _options(draft.path, text)
    draft.refuse_variables()
    draft["description"] = f"Imported from {Path(draft.path).name}, a torchtitan config"
    _read_model(options, draft)
    tp = draft.take("plan.tp", options, "parallelism.tensor_parallel_degree", 1)
    cp = draft.take("plan.cp", options, "parallelism.context_parallel_degree", 1)
    pp = draft.take("plan.pp", options, "parallelism.pipeline_parallel_degree", 1)
    replicas = _read_sharding(options, draft, tp, cp, pp)
    draft.ask()

    ep = options.count("parallelism.expert_parallel_degree", 1)
    expert_tp = options.count("parallelism.expert_tensor_parallel_degree", 1)
    if draft.model_size("experts"):
        draft["plan.ep"] = ep = draft.given_count("plan.ep") or ep
        draft["plan.expert_tp"] = expert_tp if ep > 1 else tp
    draft["plan.sequence_parallel"] = tp > 1
    draft["plan.order"] = "tp-cp-dp-pp"
    _read_batch(options, draft, replicas, pp)
    _read_recompute(options, draft, read_pipeline(options, draft, pp))
    _read_software(options, draft)
    _read_types(options, draft)

    rotations = {"allgather": False, "alltoall": True}
    is_ring = options.choice("parallelism.context_parallel_rotate_method", rotations, "allgather")
    if cp > 1 and not is_ring:
        draft.notes.append(
            "not modelled: parallelism.context_parallel_rotate_method allgather (it is timed as "
            "a ring)"
        )
    if (optimizer := options.text("optimizer.name", "AdamW")).lower() not in ("adam", "adamw"):
        draft.notes.append(f"not modelled: optimizer.name {optimizer} (it is timed as Adam)")
    draft.notes += options.notes()
