"""Gets an exported program from a module or a .pt2 file, and explains why if it cannot."""

import contextlib
import gc
import inspect
import io
import itertools
import logging
import os
import traceback
import zipfile
from collections.abc import Iterator, Mapping
from typing import Any
from unittest import mock

import torch
from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode
from torch.utils._pytree import tree_flatten, tree_leaves, tree_unflatten

from .._core import InputError
from .graph import Graph
from .operators import DEPENDS_ON_DATA
from .torch_reader import read_program


def read_module(module: Any, inputs: Any, keywords: Any, label: str) -> Graph:
    _check_arguments(module, inputs, keywords)
    keywords = dict(keywords or {})
    leaves, structure = tree_flatten((inputs, keywords))
    names = _input_names(module, inputs, keywords)
    is_meta = any(own.is_meta for own in itertools.chain(module.parameters(), module.buffers()))
    # Copies, so that a tensor given twice is two inputs and none is written to.
    tensors = tuple(
        leaf.detach().to("meta" if is_meta else leaf.device, copy=True)
        for leaf in leaves
        if isinstance(leaf, torch.Tensor)
    )

    def forward(self: Any, *given: Any) -> list[Any]:
        remaining = iter(given)
        own = [next(remaining) if isinstance(leaf, torch.Tensor) else leaf for leaf in leaves]
        args, kwargs = tree_unflatten(own, structure)
        return list(_tensors_in(self.module(*args, **kwargs), set()))

    # torch.export takes and returns only containers that it knows, which a cache is not.
    wrapper = type("Wrapper", (torch.nn.Module,), {"forward": forward})()
    wrapper.module = module
    try:
        with _quickly(), _quietly(), torch.inference_mode(False), torch.enable_grad():
            program = torch.export.export(wrapper, tensors, strict=False)
    except Exception as error:
        raise _export_error(error, module, label) from error
    return read_program(program, label, names, hidden=1)


def read_archive(path: str) -> Graph:
    cure = "write it with torch.export.save, from this version of torch or an earlier one"
    if not zipfile.is_zipfile(path):
        raise InputError(f"{path}: is not a .pt2 archive, or is cut short; {cure}")
    try:
        with _quietly(), open(path, "rb") as file:
            program = torch.export.load(file)
    except Exception as error:
        raise InputError(f"{path}: cannot be loaded ({_first_line(error)}); {cure}") from error
    return read_program(program, path)


def _check_arguments(module: Any, inputs: Any, keywords: Any) -> None:
    if not isinstance(module, torch.nn.Module):
        raise InputError(f"module: is a {type(module).__name__}; give a torch.nn.Module")
    if not isinstance(inputs, tuple):
        raise InputError(
            f"example_inputs: is a {type(inputs).__name__}; give a tuple of the arguments, such as "
            "(x,), and put keyword arguments in example_kwargs"
        )
    if not isinstance(keywords, Mapping | None):
        raise InputError(f"example_kwargs: is a {type(keywords).__name__}; give a dict")
    if not any(
        isinstance(own, torch.Tensor) for own in tree_leaves((inputs, dict(keywords or {})))
    ):
        raise InputError("example_inputs: has no tensor; give the model's inputs, such as (x,)")


def _input_names(module: Any, inputs: tuple[Any, ...], keywords: dict[str, Any]) -> list[str]:
    """For each tensor, the parameter of `forward` that it is given as."""
    parameters = inspect.signature(module.forward).parameters.values()
    positional = [own.name for own in parameters if own.kind < own.VAR_POSITIONAL]
    named = zip(itertools.chain(positional, itertools.repeat("input")), inputs, strict=False)
    return [
        name
        for name, value in [*named, *keywords.items()]
        for leaf in tree_leaves(value)
        if isinstance(leaf, torch.Tensor)
    ]


def _tensors_in(value: Any, seen: set[int]) -> Iterator[Any]:
    """What a model returns, through any containers and objects."""
    if id(value) in seen or isinstance(value, torch.nn.Module | type):
        return
    seen.add(id(value))
    if isinstance(value, torch.Tensor):
        yield value
        return
    if isinstance(value, list | tuple):
        parts = list(value)
    else:
        parts = list(
            (value if isinstance(value, Mapping) else getattr(value, "__dict__", {})).values()
        )
    for part in parts:
        yield from _tensors_in(part, seen)


@contextlib.contextmanager
def _quickly() -> Iterator[None]:
    """Spares torch.export work that serves only to run or debug the program."""
    with contextlib.ExitStack() as stack:
        if gc.isenabled():
            gc.disable()
            stack.callback(gc.enable)
        # These are torch's own switches, which another version may lack.
        with contextlib.suppress(AttributeError):
            stack.enter_context(
                mock.patch.object(torch.fx.config, "do_not_emit_stack_traces", True)
            )
        with contextlib.suppress(AttributeError):
            stack.enter_context(torch._export.utils._disable_aten_to_metadata_assertions())
        with contextlib.suppress(AttributeError):
            stack.enter_context(torch.fx._lazy_graph_module._use_lazy_graph_module(True))
        yield


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """On failure torch logs tracebacks, and prints the whole graph so far."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(before)


def _first_line(error: Exception) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)


def _export_error(error: Exception, module: Any, label: str) -> InputError:
    """Names the innermost of the user's modules that was running, and its line."""
    paths = {id(own): path for path, own in module.named_modules()}
    where, line = "the top module", ""
    frames = list(traceback.walk_tb(error.__traceback__))
    for (frame, _), summary in zip(frames, traceback.extract_tb(error.__traceback__), strict=True):
        if path := paths.get(id(frame.f_locals.get("self"))):
            where = f"module '{path}'"
        if frame.f_globals.get("__name__", "").split(".")[0] not in ("torch", "ridgesim"):
            line = f" at `{summary.line}` ({os.path.basename(summary.filename)}:{summary.lineno})"
    if isinstance(error, GuardOnDataDependentSymNode) or "DataDependent" in type(error).__name__:
        cure = ". If only training takes that path, call .eval() first" * module.training
        return InputError(
            f"{label}: reading a tensor's value{line}, in {where}, {DEPENDS_ON_DATA}{cure}"
        )
    return InputError(
        f"{label}: torch.export failed{line}, in {where}: {_first_line(error)}. Check that the "
        "module runs on the example inputs, and that they have its data type"
    )
