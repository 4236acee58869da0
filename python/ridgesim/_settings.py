"""Python values as the KEY=VALUE text that the core reads, and the core's notes as warnings."""

import json
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol

from ._core import InputError, Source, parse_source

Settings = Mapping[str, Any]
FilePath = str | os.PathLike[str]


class ModelConfig(Protocol):
    """A config of transformers."""

    model_type: str

    def to_dict(self) -> dict[str, Any]: ...


class SimulationWarning(UserWarning):
    """What the command line prints as a note: an idle key, an odd value, an overloaded server."""


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, SimulationWarning, stacklevel=3)


def is_config(value: Any) -> bool:
    """Whether it is a config of transformers, or the dict of one."""
    if isinstance(value, Mapping):
        return "model_type" in value
    return hasattr(type(value), "model_type") and hasattr(value, "to_dict")


def config_source(config: Any) -> Source:
    keys = dict(config if isinstance(config, Mapping) else config.to_dict())
    name = os.path.basename(str(keys.get("_name_or_path") or "").rstrip("/")) or keys["model_type"]
    return parse_source(json.dumps(keys, default=_config_value, indent=1), True, str(name))


def _config_value(value: Any) -> Any:
    """A nested config, a NumPy value or a type."""
    if hasattr(value, "to_dict"):
        return value.to_dict()
    return value.tolist() if hasattr(value, "tolist") else str(value)


def with_model_keys(settings: Settings) -> Settings:
    """A config under `model` becomes all of the model's keys, which the other settings change."""
    if not is_config(settings.get("model")):
        return settings
    keys = config_source(settings["model"]).describe()[2]
    rest = {key: value for key, value in settings.items() if key != "model"}
    return {key: text for key, text in keys if key.startswith("model.")} | rest


def _is_frame(value: Any) -> bool:
    return hasattr(type(value), "to_csv") and hasattr(type(value), "columns")


def is_list(value: Any) -> bool:
    return (
        isinstance(value, Iterable)
        and not is_config(value)
        and not _is_frame(value)
        and not hasattr(value, "_source")
        and not isinstance(value, str | bytes | Mapping)
        and getattr(value, "ndim", 1) > 0
    )


def text_of(value: Any) -> str:
    if value is None:
        return "auto"
    if _is_frame(value):
        spans = [name for name in value.columns if getattr(value[name].dtype, "kind", "") == "m"]
        timed = {name: value[name].dt.total_seconds().astype(str) + " s" for name in spans}
        return str((value.assign(**timed) if spans else value).to_csv(index=False))
    if isinstance(value, float):
        return f"{value:.15g}"
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def list_text(key: str, values: Any) -> str:
    """One value, or several joined by commas."""
    if not is_list(values):
        return text_of(values)
    values = list(values)
    if any(map(is_config, values)):
        raise InputError(f"{key}: cannot list configs; give the list as the sweep's workloads")
    items = [text_of(value) for value in values]
    if not items:
        raise InputError(f"{key}: has no value; give at least one")
    if any("," in item for item in items):
        raise InputError(f"{key}: a value in a list has a comma; write numbers without them")
    return ",".join(items)


def database_of(db: Any) -> str:
    """A path, or an open Database's. Empty for none."""
    return "" if db is None else str(os.fspath(getattr(db, "path", db)))


def whole(name: str, value: Any) -> int | None:
    if value is not None and (isinstance(value, str) or value != int(value)):
        raise InputError(f"{name}: {value!r} is not a whole number; give one")
    return None if value is None else int(value)


def texts(values: FilePath | Iterable[FilePath] | None) -> list[str]:
    if values is None:
        return []
    return (
        [text_of(values)]
        if isinstance(values, str | os.PathLike)
        else [text_of(value) for value in values]
    )


def flattened(settings: Settings, prefix: str = "") -> Iterator[tuple[str, Any]]:
    if not isinstance(settings, Mapping):
        raise TypeError(f"settings are a dict, such as {{'job.batch': 8}}, and not {settings!r}")
    for key, value in with_model_keys(settings).items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def arguments(settings: Settings | None, lists: bool = False) -> list[str]:
    """Nested dicts become dotted keys. A list is an error unless `lists` allows it."""
    result = []
    for key, value in flattened(settings or {}):
        if is_list(value) and not lists:
            raise InputError(f"{key}: has several values; give one, or use ridgesim.sweep")
        result.append(f"{key}={list_text(key, value)}")
    return result
