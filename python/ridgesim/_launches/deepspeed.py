"""A DeepSpeed JSON file. Names and defaults are those of deepspeedai/DeepSpeed's runtime/config.py,
runtime/zero/config.py and runtime/engine.py."""

import json
from pathlib import Path
from typing import Any

from .._core import InputError
from .draft import Draft
from .options import Options, flattened

_BATCH = "train_batch_size"
_MICRO_BATCH = "train_micro_batch_size_per_gpu"
_STEPS = "gradient_accumulation_steps"
_SIGNS = {_BATCH, _MICRO_BATCH, _STEPS, "zero_optimization", "bf16", "bfloat16", "fp16"}
_TYPES = {"fp32": "fp32", "fp16": "fp16", "bf16": "bf16", "bfp16": "bf16"}


def _document(path: str, text: str) -> dict[str, Any]:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for name, value in pairs:
            if name in table:
                raise ValueError(f"'{name}' is given twice")
            table[name] = value
        return table

    try:
        document = json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}:{error.lineno}: is not JSON ({error.msg}); DeepSpeed takes strict JSON, with "
            "no comments or trailing commas"
        ) from None
    except ValueError as error:
        raise InputError(f"{path}: {error}; correct it") from None
    if isinstance(document, dict) and _SIGNS & set(document):
        return document
    if isinstance(document, dict) and {"model_type", "architectures"} & set(document):
        raise InputError(
            f"{path}: is a Hugging Face config, which needs no import; give it as the workload, as "
            f"in `ridgesim run h100-sxm {path}`"
        )
    raise InputError(
        f"{path}: is not a DeepSpeed config, as it has neither {_BATCH} nor zero_optimization; "
        "give the file that is passed to DeepSpeed"
    )


def _without_disabled(table: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _without_disabled(value) if isinstance(value, dict) else value
        for name, value in table.items()
        if not isinstance(value, dict)
        or not (value.get("enabled") is False or value.get("device") == "none")
    }


def _read_types(options: Options, draft: Draft, automatic: set[str], stage: int) -> None:
    bf16 = options.flag("bf16.enabled") | options.flag("bfloat16.enabled")
    fp16 = options.flag("fp16.enabled")
    if bf16 and fp16:
        raise options.error("fp16.enabled", "cannot be true beside bf16.enabled; turn one off")
    dtype = "bf16" if bf16 else "fp16" if fp16 else "fp32"
    left_open = [own for own in ("bf16", "fp16") if f"{own}.enabled" in automatic]
    if dtype == "fp32" and left_open:
        dtype = left_open[0]
        if "job.dtype" not in draft.given:
            draft.notes.append(f'{dtype}.enabled is "auto", and is taken as true; see job.dtype')
    draft["job.dtype"] = dtype
    if dtype == "fp32" and "job.dtype" in draft.given:
        dtype = "bf16" if draft.given["job.dtype"] not in _TYPES else draft.given["job.dtype"]
    gradients = "fp32" if dtype == "bf16" and stage == 0 else dtype
    draft["software.gradient_dtype"] = options.choice(
        "data_types.grad_accum_dtype", _TYPES, gradients
    )
    draft["software.reduction_dtype"] = options.choice("communication_data_type", _TYPES, dtype)


def _read_batch(options: Options, draft: Draft, replicas: int | None) -> None:
    """The batch is the micro-batch x the accumulation steps x the replicas. Any two will do."""
    batch = draft.take_optional("job.batch", options, _BATCH)
    micro_batch = draft.take_optional("plan.micro_batch", options, _MICRO_BATCH)
    steps = options.optional_count(_STEPS)
    if batch is None and micro_batch is None:
        draft.lack("a batch size", "job.batch=N")
    elif replicas is None and batch is None:
        draft.lack("the chips, on which the batch depends", "chips=N")
    elif replicas is None:
        draft.note_no_chips("" if micro_batch else ", and plan.micro_batch is left open")
    elif batch is None:
        draft["job.batch"] = (micro_batch or 1) * (steps or 1) * replicas
    elif micro_batch is None:
        draft.check_batch(options, _BATCH, batch, steps or 1, replicas)
        draft["plan.micro_batch"] = batch // (replicas * (steps or 1))
    else:
        draft.check_batch(options, _BATCH, batch, micro_batch, replicas)


def _implied_chips(options: Options, ranks: int) -> int | None:
    batch, micro_batch, steps = map(options.optional_count, (_BATCH, _MICRO_BATCH, _STEPS))
    if not (batch and micro_batch and steps):
        return None
    if batch % (micro_batch * steps):
        raise options.error(
            _BATCH, f"{batch} is not a multiple of {_MICRO_BATCH} x {_STEPS}; change one of them"
        )
    return batch // (micro_batch * steps) * ranks


def _read_plan(options: Options, draft: Draft) -> int | None:
    tp = draft.take("plan.tp", options, "tensor_parallel.autotp_size", 1)
    cp = draft.take("plan.cp", options, "sequence_parallel_size", 1)
    draft["plan.cp_method"] = "all-to-all" if cp > 1 else None
    draft["plan.pp"] = pp = draft.given_count("plan.pp") or 1
    draft["plan.sequence_parallel"] = False
    return draft.replicas(_implied_chips(options, tp * cp * pp), tp * cp * pp)


def read(text: str, draft: Draft) -> None:
    values = dict(flattened(_without_disabled(_document(draft.path, text))))
    draft.refuse_variables()
    # Hugging Face's Trainer fills in "auto" from its own arguments, which are not in the file.
    automatic = {name for name, value in values.items() if value == "auto"}
    stated = {name: value for name, value in values.items() if name not in automatic}
    if stated.get("tensor_parallel.autotp_size") == 0:
        del stated["tensor_parallel.autotp_size"]
    options = Options("deepspeed", draft.path, text, stated)
    draft["description"] = f"Imported from {Path(draft.path).name}, a DeepSpeed config"
    draft["software"] = "torch"
    draft["software.kernels.attention_duty"] = 1

    if not draft.has_own_model() and "model.layers" not in draft.given:
        draft.lack("the model", "model=NAME")
    if "zero_optimization.stage" in automatic and "plan.zero" not in draft.given:
        draft.lack("the ZeRO stage", "plan.zero=N")
    stage = options.count("zero_optimization.stage", int(options.flag("zero_optimization")), 0)
    if stage > 3:
        raise options.error("zero_optimization.stage", f"is {stage}; give 0, 1, 2 or 3")
    replicas = _read_plan(options, draft)
    _read_batch(options, draft, replicas)
    wanted = {"job.seq_len": "job.seq_len" not in draft.given, "chips": replicas is None}
    draft.ask([f"{key}=N" for key, lacking in wanted.items() if lacking])

    draft["plan.zero"] = stage
    if (group := options.count("zero_optimization.mics_shard_size", -1, -1)) > 0:
        draft["plan.fsdp_shard"] = group
    if draft.model_size("experts"):
        draft["plan.ep"] = 1
        draft["plan.expert_tp"] = draft.keys["plan.tp"]
    overlap = options.flag("zero_optimization.overlap_comm", stage == 3)
    draft["software.overlap.data"] = overlap and stage > 0
    _read_types(options, draft, automatic, stage)
    optimizer = options.text("optimizer.type", "adam")
    if optimizer.lower() == "muon":
        draft["job.optimizer"] = "muon"
    elif optimizer.lower() not in ("adam", "adamw", "fusedadam"):
        draft.notes.append(f"not modelled: optimizer.type {optimizer} (it is timed as Adam)")

    if wanted["job.seq_len"]:
        draft.notes.append(
            "does not give the sequence length, so ridgesim's default is used; add job.seq_len=N"
        )
    if "plan.recompute" not in draft.given:
        draft.notes.append(
            "the model's code decides on recompute, so it is left open; add plan.recompute=none "
            "or plan.recompute=full"
        )
    draft.notes += options.notes()
