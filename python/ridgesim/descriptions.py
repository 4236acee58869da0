"""Machines and workloads as values."""

from __future__ import annotations

import difflib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from . import _core, _importers, _launches
from ._settings import (
    FilePath,
    ModelConfig,
    Settings,
    arguments,
    config_source,
    is_config,
    is_list,
    text_of,
    warn,
    with_model_keys,
)
from ._tables import frame, html_table, shown
from ._words import label_of

if TYPE_CHECKING:
    import pandas as pd


def _plain(value: Any) -> Any:
    """What JSON cannot hold: NumPy's values, paths and other collections."""
    if isinstance(value, _Description):
        raise TypeError(f"{value!r} cannot stand in a dict; use its `replace`")
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if is_list(value) else text_of(value)


def _with_parts(keys: Settings) -> dict[str, Any]:
    """`to_dict` gives a list of parts as their names, and YAML wants them as a list."""
    result = dict(with_model_keys(keys))
    for key in ("network", "chip.caches", "chip.memory_tiers", "graph.operators", "graph.blocks"):
        if not isinstance(result.get(key), str):
            continue
        result[key] = _named(result[key])
        for part in result[key]:
            if tensors := result.pop(f"{key}.{part['name']}.tensors", None):
                part["tensors"] = _named(tensors)
    return result


def _named(names: str) -> list[dict[str, Any]]:
    return [{"name": name} for name in names.split(",") if name]


def _typed(text: str) -> Any:
    try:
        value = json.loads(text)
    except ValueError:
        return text
    return value if isinstance(value, int | float) else text


class _Description:
    _is_workload: ClassVar[bool]

    def __init__(
        self, source: Self | FilePath | Settings | ModelConfig, settings: Settings | None = None
    ):
        """Reads a preset's name, a file or a dict, and then changes `settings`."""
        self._source: _core.Source = self._source_of(source).changed(arguments(settings))
        warn(self._described[3])

    @classmethod
    def _source_of(cls, source: Any) -> _core.Source:
        if isinstance(source, cls):
            return source._source
        if isinstance(source, _core.Source):
            return source
        if cls._is_workload and is_config(source):
            return config_source(source)
        if isinstance(source, Mapping):
            text = json.dumps(_with_parts(source), default=_plain, ensure_ascii=False, indent=1)
            return _core.parse_source(text, cls._is_workload, cls.__name__.lower())
        if not isinstance(source, str | os.PathLike):
            raise TypeError(
                f"a {cls.__name__} is made from a name, a path or a dict, and not from {source!r}"
            )
        return (_core.workload_source if cls._is_workload else _core.machine_source)(
            os.fspath(source)
        )

    @cached_property
    def _described(self) -> tuple[str, str, list[tuple[str, str]], list[str]]:
        return self._source.describe()

    @property
    def name(self) -> str:
        return dict(self._described[2])["name"]

    @property
    def info(self) -> dict[str, Any]:
        """The figures that follow from it, as `ridgesim show --json` gives them."""
        return dict(json.loads(self._described[0]))

    def to_dict(self) -> dict[str, Any]:
        """Every dotted key. Quantities are text, with their units."""
        return {key: _typed(text) for key, text in self._described[2]}

    def __getitem__(self, key: str) -> Any:
        values = self.to_dict()
        if key not in values:
            near = difflib.get_close_matches(str(key), values, 1)
            raise KeyError(
                f"{key} is not a key" + "".join(f"; did you mean '{own}'?" for own in near)
            )
        return values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.to_dict())

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.info]

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            raise AttributeError(f"a {type(self).__name__} never changes; `replace` makes a copy")
        super().__setattr__(name, value)

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name in self.info:
            return self.info[name]
        raise AttributeError(
            f"{type(self).__name__} has no '{name}'; `info` has its figures, and "
            "['dotted.key'] reads a key"
        )

    def replace(self, settings: Settings) -> Self:
        """A copy with some keys changed."""
        return type(self)(self, settings)

    def to_yaml(self, path: FilePath | None = None) -> str:
        """Every key, with its help. It is also written to `path`, if that is given."""
        if path is not None:
            _core.write_file(os.fspath(path), self._described[1])
        return self._described[1]

    def __getstate__(self) -> str:
        return self._source.pack()

    def __setstate__(self, packed: str) -> None:
        self._source = _core.unpack_source(packed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._described[2] == other._described[2]

    def __hash__(self) -> int:
        return hash(self._described[1])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def _repr_html_(self) -> str:
        info = self.info
        peaks = info.pop("peak_flops", {})
        rows = [(f"{dtype} peak", shown("peak_flops", peak)) for dtype, peak in peaks.items()]
        if "memory_capacity" in info:
            rows.append(("memory", shown("memory_capacity_bytes", info.pop("memory_capacity"))))
        rows += [
            (label_of(key), shown(key, value))
            for key, value in info.items()
            if key != "name" and value and not isinstance(value, dict | list)
        ]
        return f"<b>{escape(self.name)}</b>{html_table(rows)}"


class Machine(_Description):
    """Chips, their network and their software. It never changes; `replace` makes a copy."""

    _is_workload = False

    def to_svg(self) -> str:
        """A drawing of one chip, with its dies, cores, stacks and links sized by area."""
        return self._source.svg()


class Workload(_Description):
    """A model with a job and a plan, or an operator graph. A Hugging Face config or id will do."""

    _is_workload = True

    @classmethod
    def from_torch(
        cls,
        module: Any,
        example_inputs: tuple[Any, ...],
        example_kwargs: Mapping[str, Any] | None = None,
        *,
        name: str | None = None,
        settings: Settings | None = None,
    ) -> Self:
        """The graph of `module(*example_inputs, **example_kwargs)`, through torch.export.

        The module is left as it is, and may be on the meta device, where it has no weights.
        """
        label = name or type(module).__name__
        text = _importers.import_module(module, example_inputs, example_kwargs, label)
        return cls._from_text(text, label, settings)

    @classmethod
    def from_onnx(cls, path: FilePath, dimensions: Mapping[str, int] | None = None) -> Self:
        """The graph of an ONNX file. `dimensions` sizes its inputs, as {"batch_size": 8} does."""
        label = os.fspath(path)
        return cls._from_text(_importers.import_onnx(label, dimensions or {}), label, None)

    @classmethod
    def from_launch(cls, path: FilePath, settings: Settings | None = None) -> Self:
        """The run that Megatron-LM arguments, a torchtitan TOML or a DeepSpeed JSON file starts.

        `settings` supply or replace keys, as {"chips": 64} does, and a script's variables.
        """
        label = os.fspath(path)
        text = _launches.import_launch(label, arguments(settings))
        return cls._from_text(text, Path(label).stem, None)

    @classmethod
    def _from_text(cls, text: str, label: str, settings: Settings | None) -> Self:
        source: Any = _core.parse_source(text, True, label)
        return cls(source, settings)

    def to_dot(self) -> str:
        """One rank's operator graph, for Graphviz."""
        return self._source.dot()


MachineLike = Machine | FilePath | Settings
WorkloadLike = Workload | FilePath | Settings | ModelConfig


def distinct_sources(kind: type[_Description], given: Iterable[Any]) -> list[_core.Source]:
    """Copies keep their parent's name, so a repeated one is numbered."""
    sources, names = [], []
    for own in given:
        source = kind._source_of(own)
        config = is_config(own)
        named = kind(own) if config else own
        names.append(named.name if isinstance(named, _Description) else str(own))
        count = names.count(names[-1])
        renames = count > 1 and (config or isinstance(own, Machine))
        sources.append(source.changed([f"name={names[-1]} ({count})"]) if renames else source)
    return sources


def presets() -> pd.DataFrame:
    """The `kind`, `name` and `description` of every preset."""
    return frame(
        {"kind": kind, **preset}
        for kind, own in json.loads(_core.presets()).items()
        for preset in own
    )
