"""Turns PyTorch and ONNX models into the saved tensor graph, as YAML text.

A reader builds a `graph.Graph`. The writer then has `recognisers` find the operators that are
spelled out in it, and `blocks` fold its repeats. torch and onnx are loaded only when needed.
"""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._core import InputError
from .._extras import require
from .._settings import SimulationWarning


def _require(extra: str) -> None:
    require(extra, extra, "yaml")


def _note(text: str) -> None:
    warnings.warn(text, SimulationWarning, stacklevel=4)


def _check_file(path: str) -> None:
    if not os.path.isfile(path):
        reason = "is a folder" if os.path.isdir(path) else "there is no such file"
        raise InputError(f"{path}: {reason}; give the path of a model file")
    if not os.path.getsize(path):
        raise InputError(f"{path}: is empty; export or download the model again")


def import_module(module: Any, inputs: Any, keywords: Any, name: str) -> str:
    _require("torch")
    from .torch_export import read_module
    from .writer import to_yaml

    graph = read_module(module, inputs, keywords, name)
    return to_yaml(graph, name, f"Imported from {type(module).__name__}")


def import_onnx(path: str, dimensions: Mapping[str, int]) -> str:
    _check_file(path)
    _require("onnx")
    from .onnx_reader import read_model
    from .writer import to_yaml

    graph, given, assumed = read_model(path, dimensions)
    description = f"Imported from {Path(path).name}"
    if given:
        description += f", with {given}"
    if assumed:
        description += f", assuming {assumed}"
        _note(f"{path}: assuming {assumed}; give these dimensions to change them")
    return to_yaml(graph, Path(path).stem, description)


def _import_archive(path: str, dimensions: Mapping[str, int]) -> str:
    _check_file(path)
    if dimensions:
        raise InputError(
            f"{path}: has no dimension named '{next(iter(dimensions))}', as a .pt2 has the sizes "
            "of its example inputs; export it again to change them"
        )
    _require("torch")
    from .torch_export import read_archive
    from .writer import to_yaml

    _note(f"{path}: a .pt2 can hold pickled code that runs as it loads, so load only trusted files")
    return to_yaml(read_archive(path), Path(path).stem, f"Imported from {Path(path).name}")


def import_file(path: str, dimensions: Mapping[str, int]) -> str:
    """Notes are `SimulationWarning`s."""
    read = {".onnx": import_onnx, ".pt2": _import_archive}.get(Path(path).suffix.lower())
    if read is None:
        raise InputError(
            f"{path}: is neither .onnx nor .pt2; save the model with torch.export.save or as ONNX"
        )
    return read(path, dimensions)
