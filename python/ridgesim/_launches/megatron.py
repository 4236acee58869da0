"""Megatron-LM's arguments, bare or in a script. Names and defaults are those of
NVIDIA/Megatron-LM's megatron/training/arguments.py."""

import re
from pathlib import Path

from .._core import InputError
from .draft import Draft
from .launchers import launched_chips
from .megatron_arguments import read_command
from .megatron_model import read_model
from .megatron_pipeline import read_pipeline
from .megatron_software import read_software
from .options import Options
from .shell_values import MARK

_OTHER_MODELS = re.compile(r"pretrain_(bert|t5|mamba|hybrid|vlm|retro|ict|vision\w*)\.py$")
_STAGES = {"no_shard": 0, "optim": 1, "optim_grads": 2, "optim_grads_params": 3}
_RECOMPUTED = {"core_attn": "attention", "layernorm": "norm", "moe_act": "activation"}


def _read_batch(options: Options, draft: Draft, replicas: int | None, cause: str) -> int | None:
    micro_batch = draft.take_optional("plan.micro_batch", options, "--micro-batch-size")
    batch = draft.take_optional("job.batch", options, "--global-batch-size")
    if micro_batch is None:
        draft.lack("--micro-batch-size", "plan.micro_batch=N")
    if replicas is None and batch is None:
        draft.lack("the chips, on which the batch depends", "chips=N")
    elif replicas is None:
        draft.note_no_chips(f" (their count depends on {cause})" if cause else "")
    elif micro_batch:
        draft["job.batch"] = batch = batch or micro_batch * replicas
        draft.check_batch(options, "--global-batch-size", batch, micro_batch, replicas)
    return batch


def _read_length(options: Options, draft: Draft, batch: int, seq_len: int) -> None:
    """The run's length does not change a step, so one that cannot be known is left out."""
    for name, sequences in (("--train-iters", batch), ("--train-samples", 1)):
        options.skip(name)
        if not any(map(MARK.search, options.values.get(name, [])[:1])):
            draft["job.tokens"] = options.count(name, 0, 0) * sequences * seq_len or None


def _read_sharding(options: Options, draft: Draft, ranks: int | None) -> bool:
    """Returns whether it is one of the two kinds of FSDP. `ranks` is dp x cp."""
    zero = int(options.flag("--use-distributed-optimizer"))
    strategy = options.choice("--data-parallel-sharding-strategy", _STAGES, "no_shard")
    keeps_weights = options.flag("--torch-fsdp2-no-reshard-after-forward")
    own_fsdp = options.flag("--use-megatron-fsdp") | options.flag("--use-custom-fsdp")
    torch_fsdp = options.flag("--use-torch-fsdp2")
    if own_fsdp or torch_fsdp:
        zero = strategy if own_fsdp else 2 if keeps_weights else 3
    draft["plan.zero"] = zero
    name = "--num-distributed-optimizer-instances"
    copies = options.count(name, 1)
    if zero and ranks is None and copies > 1:
        draft.lack("the chips, on which the sharded groups depend", "chips=N")
    elif zero and ranks:
        if ranks % copies:
            raise options.error(name, f"{copies} does not divide dp x cp ({ranks}); change it")
        draft["plan.fsdp_shard"] = ranks // copies
    return own_fsdp or torch_fsdp


def _read_recompute(options: Options, draft: Draft) -> None:
    kinds = {"": "none", "selective": "selective", "full": "full"}
    kind = options.choice("--recompute-granularity", kinds, "")
    kind = "selective" if options.flag("--recompute-activations") else kind
    kind = "full" if options.flag("--checkpoint-activations") else kind
    by_block = options.choice("--recompute-method", {"uniform": False, "block": True}, "uniform")
    layers = options.count("--recompute-num-layers", 1)
    modules = options.texts("--recompute-modules") or ["core_attn"]
    if "plan.recompute" in draft.given:
        return
    draft["plan.recompute"] = kind
    if kind == "full" and by_block:
        draft["plan.recompute_layers"] = layers
    elif kind == "full" and layers > 1:
        draft.notes.append(
            "not modelled: --recompute-num-layers with uniform (every layer's input is saved)"
        )
    elif kind == "selective" and modules != ["core_attn"]:
        operators = ",".join(_RECOMPUTED[own] for own in modules if own in _RECOMPUTED)
        draft["plan.recompute"] = kind if operators else "none"
        draft["plan.recompute_operators"] = operators or None
        if others := " ".join(own for own in modules if own not in _RECOMPUTED):
            draft.notes.append(f"not modelled: --recompute-modules {others} (they are not redone)")


def _read_placement(options: Options, draft: Draft, tp: int, cp: int) -> None:
    options.skip("--expert-model-parallel-size", "--expert-tensor-parallel-size")
    if draft.model_size("experts"):
        draft.take("plan.ep", options, "--expert-model-parallel-size", 1)
        draft.take("plan.expert_tp", options, "--expert-tensor-parallel-size", tp)
    elif options.count("--expert-model-parallel-size", 1) > 1:
        raise options.error("--expert-model-parallel-size", "needs experts; add --num-experts")
    draft["plan.sequence_parallel"] = options.flag("--sequence-parallel") and tp > 1
    draft["plan.order"] = "tp-cp-pp-dp" if options.flag("--use-tp-pp-dp-mapping") else "tp-cp-dp-pp"
    methods = set(options.texts("--cp-comm-type") or ["p2p"])
    if cp > 1:
        draft["plan.cp_method"] = "all-to-all" if methods == {"a2a"} else "ring"
        if methods not in ({"p2p"}, {"a2a"}):
            listed = " ".join(sorted(methods))
            draft.notes.append(f"not modelled: --cp-comm-type {listed} (it is timed as a ring)")


def _read_training(options: Options, draft: Draft) -> None:
    rates = {own: options.value(own, float) for own in ("--attention-dropout", "--hidden-dropout")}
    for name, rate in rates.items():
        if isinstance(rate, str):
            raise options.error(name, f"is '{rate[:40]}'; give a number such as 0.1")
    # Both are 0.1 unless they are given.
    drops = [rate != 0 for rate in rates.values()]
    draft["job.dropout"] = any(drops)
    if any(drops) and not all(drops):
        draft.notes.append("not modelled: one of the two dropouts alone (both are timed)")
    optimizer = options.text("--optimizer", "adam")
    if optimizer in ("muon", "dist_muon"):
        draft["job.optimizer"] = "muon"
    elif optimizer != "adam":
        draft.notes.append(f"not modelled: --optimizer {optimizer} (it is timed as Adam)")


def read(text: str, draft: Draft) -> None:
    launcher, options = read_command(text, draft)
    if launcher and (other := _OTHER_MODELS.search(launcher[-1])) and not draft.has_own_model():
        raise InputError(
            f"{draft.path}: {other[0]} does not train a GPT-style decoder, which is the only shape "
            "that is read; add model=NAME"
        )
    draft["description"] = f"Imported from {Path(draft.path).name}, a Megatron-LM launch"
    options.check_unknown_words()
    tp = draft.take("plan.tp", options, "--tensor-model-parallel-size", 1)
    cp = draft.take("plan.cp", options, "--context-parallel-size", 1)
    pp = draft.take("plan.pp", options, "--pipeline-model-parallel-size", 1)
    seq_len = draft.take_optional("job.seq_len", options, "--seq-length")
    read_model(options, draft, tp, seq_len)
    if seq_len is None:
        draft.lack("--seq-length", "job.seq_len=N")
    chips, cause = launched_chips(launcher, options.scope)
    replicas = draft.replicas(chips, tp * cp * pp)
    batch = _read_batch(options, draft, replicas, cause)
    is_fsdp = _read_sharding(options, draft, replicas and replicas * cp)
    draft.ask()

    _read_length(options, draft, batch or 0, seq_len or 0)
    read_pipeline(options, draft, pp)
    _read_placement(options, draft, tp, cp)
    _read_recompute(options, draft)
    _read_training(options, draft)
    read_software(options, draft, is_fsdp)
    options.check_unknown_words()
    draft.notes += options.notes()
