"""How many chips torchrun, deepspeed, mpirun or Slurm would start."""

import argparse
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import PurePosixPath

from .shell_values import MARK, Scope, Unknown

_TORCHRUN = ("torchrun", "torch.distributed.run", "torch.distributed.launch", "ft_launcher")
_LAUNCHERS = (*_TORCHRUN, "deepspeed", "mpirun", "mpiexec", "srun")
_MOST_WORDS = 1000
_SLURM = {
    "nodes": ("--nodes", "-N"),
    "tasks": ("--ntasks", "-n"),
    "each": ("--ntasks-per-node", "--tasks-per-node"),
    "gpus": ("--gpus-per-node", "--gres"),
}


def _values(words: Sequence[str], spellings: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for name, own in spellings.items():
        parser.add_argument(*own, dest=name, nargs="?")
    # Other options with one dash, such as mpirun's -nolocal, would be taken for -n with a value.
    known = {spelling for own in spellings.values() for spelling in own}
    kept = [
        word if word in known or not re.match(r"-[A-Za-z]\D", word) else "--other"
        for word in words[:_MOST_WORDS]
    ]
    try:
        found = vars(parser.parse_known_args(kept)[0])
    except argparse.ArgumentError:
        return {}
    return {name: value for name, value in found.items() if isinstance(value, str)}


def _count(text: str) -> int | None:
    """A range, such as torchrun's 4:8, is a count only if its ends are the same."""
    found = re.fullmatch(r"([1-9][0-9]{0,6})(?:[:-]\1)?", text)
    return int(found[1]) if found else None


def slurm_variables(text: str) -> dict[str, str]:
    """What Slurm would put in the environment for the script's #SBATCH lines."""
    lines = re.findall(r"^#SBATCH[ \t]([^#\n]*)", text, re.MULTILINE)
    values = _values(" ".join(lines).split(), _SLURM)
    counts = {name: _count(value.rpartition(":")[2]) for name, value in values.items()}
    nodes, each, gpus = counts.get("nodes"), counts.get("each"), counts.get("gpus")
    tasks = counts.get("tasks") or (nodes and each and nodes * each)
    variables = {
        "SLURM_NNODES": nodes,
        "SLURM_JOB_NUM_NODES": nodes,
        "SLURM_NTASKS": tasks,
        "SLURM_NPROCS": tasks,
        "SLURM_NTASKS_PER_NODE": each,
        "SLURM_GPUS_PER_NODE": gpus,
        "SLURM_GPUS_ON_NODE": gpus,
    }
    return {name: str(count) for name, count in variables.items() if count}


def _factors(words: list[str], scope: Scope) -> list[str]:
    """The words whose product is the count of processes. The innermost launcher decides."""
    for index in reversed(range(len(words))):
        name, rest = PurePosixPath(words[index]).name, words[index + 1 :]
        if name in _TORCHRUN:
            spellings = {"nodes": ("--nnodes",), "each": ("--nproc_per_node", "--nproc-per-node")}
            return list(({"nodes": "1", "each": "1"} | _values(rest, spellings)).values())
        if name == "deepspeed":
            own = _values(rest, {"nodes": ("--num_nodes",), "each": ("--num_gpus",)})
            on_hosts = any(word.startswith(("--hostfile", "-H")) for word in rest)
            return [own.get("nodes", "" if on_hosts else "1"), own.get("each", "")]
        if name in ("mpirun", "mpiexec"):
            return [_values(rest, {"tasks": ("-np", "-n", "--np")}).get("tasks", "")]
        if name == "srun":
            own, job = _values(rest, _SLURM), scope.environment
            nodes = own.get("nodes", job.get("SLURM_NNODES", ""))
            each = own.get("each", job.get("SLURM_NTASKS_PER_NODE", ""))
            if "tasks" in own or not ({"nodes", "each"} & set(own)):
                return [own.get("tasks", job.get("SLURM_NTASKS", ""))]
            return [nodes, each]
    return [""]


def _hidden_counts(words: list[str], scope: Scope) -> Iterator[Unknown]:
    """The unknown words that stand where a launcher's options would, and so could hold a count."""
    starts = [index for index, word in enumerate(words) if PurePosixPath(word).name in _LAUNCHERS]
    for before, word in pairwise(words[starts[-1] : -1] if starts else []):
        is_value = before.startswith("-") and "=" not in before
        for unknown in scope.unknowns_in(word):
            if unknown.choices is None:
                if MARK.fullmatch(word) and not is_value:
                    yield unknown
            elif re.search(r"--(nnodes|nproc|num_|nodes|ntasks)", unknown.choices):
                yield unknown


def launched_chips(words: list[str], scope: Scope) -> tuple[int | None, str]:
    """The count, or else what it depends on, if that is known."""
    words = words[-_MOST_WORDS:]
    factors = _factors(words, scope)
    for unknown in [*scope.unknowns_in(" ".join(factors)), *_hidden_counts(words, scope)]:
        return None, unknown.cause
    return math.prod(_count(factor) or 0 for factor in factors) or None, ""
