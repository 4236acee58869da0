"""Turns the launch of a training run into a workload, as YAML text.

Each format's reader makes `options.Options` of the file, and from them fills in a `draft.Draft`.
The writer checks the draft and prints it. A script is only read: nothing in it is ever run.
"""

import re
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

from .._core import InputError
from .._settings import SimulationWarning
from . import deepspeed, megatron, torchtitan
from .draft import Draft
from .megatron_arguments import TRAINING_OPTION
from .writer import to_yaml

_MOST_BYTES = 1_000_000
_MODEL_SUFFIXES = ".onnx .pt2 .safetensors .pt .pth .bin .gguf .ckpt .h5 .pb"
_FORMATS = "Megatron-LM's arguments, a torchtitan TOML file, a DeepSpeed JSON file"


def is_launch(path: str) -> bool:
    """A launch script may have any name, so everything but a saved model is tried as one."""
    return Path(path).suffix.lower() not in _MODEL_SUFFIXES.split()


def _text_of(path: str) -> str:
    file = Path(path)
    if not file.is_file():
        reason = "is not a plain file" if file.exists() else "there is no such file"
        reason = "is a folder" if file.is_dir() else reason
        raise InputError(f"{path}: {reason}; give the path of a launch or a model")
    if file.stat().st_size > _MOST_BYTES:
        raise InputError(
            f"{path}: is over 1 MB, which is too large for a launch; a model's name must end in "
            ".onnx or .pt2"
        )
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(
            f"{path}: is not UTF-8 text; save a launch as UTF-8, or a model as .onnx or .pt2"
        )
    if not text.strip():
        raise InputError(f"{path}: is empty; give {_FORMATS}, or a model")
    return text


def _reader_of(path: str, text: str) -> Callable[[str, Draft], None]:
    suffix = Path(path).suffix.lower()
    if suffix == ".toml":
        return torchtitan.read
    if suffix == ".json" or re.match(r'\s*\{\s*"', text):
        return deepspeed.read
    if suffix in (".yaml", ".yml"):
        raise InputError(
            f"{path}: YAML is not imported; give a workload to `ridgesim run` as it is, or import "
            f"{_FORMATS}, or a model"
        )
    if TRAINING_OPTION.search(text):
        return megatron.read
    if re.search(r"^\[(model|training|parallelism)\]", text, re.MULTILINE):
        return torchtitan.read
    raise InputError(
        f"{path}: is not a launch, as it has none of Megatron-LM's options such as --num-layers; "
        f"give {_FORMATS}, or a model in .onnx or .pt2"
    )


def import_launch(path: str, words: Sequence[str]) -> str:
    """`words` are KEY=VALUE, or a script's NAME=VALUE. Notes are `SimulationWarning`s."""
    text = _text_of(path)
    read = _reader_of(path, text)
    draft = Draft(path, words)
    try:
        read(text, draft)
    except RecursionError:
        raise InputError(f"{path}: is nested too deeply to read; simplify it") from None
    workload = to_yaml(draft)
    for note in draft.notes:
        warnings.warn(f"{path}: {note}", SimulationWarning, stacklevel=3)
    return workload
