"""A launch's options by name, whatever the format, and what became of those that were not read."""

import difflib
import json
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache
from importlib import resources
from typing import Any, TypeVar

from .._core import InputError

_T = TypeVar("_T")
_MOST_COUNT = 10**15
MOST_OPTIONS = 2000


@cache
def data(name: str) -> dict[str, Any]:
    """One of the package's TOML files."""
    return tomllib.loads((resources.files(__package__) / f"{name}.toml").read_text("utf-8"))


def matches(name: str, patterns: Collection[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def shown(value: Any) -> str:
    text = json.dumps(value, default=str, ensure_ascii=False)
    return text if len(text) <= 60 else text[:57] + "..."


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


class Options:
    """`stack` names the format's lists in options.toml."""

    def __init__(self, stack: str, path: str, text: str, values: dict[str, Any]):
        if len(values) > MOST_OPTIONS:
            raise InputError(f"{path}: has over {MOST_OPTIONS} options, so it is not a launch")
        self.lists: dict[str, Any] = data("options")[stack]
        self.path = path
        self.source = text
        self.values = values
        self.read: set[str] = set()

    def line_of(self, name: str) -> int | None:
        """The parsers keep no positions, so each part of the name is sought after the last."""
        position = 0
        for part in name.split("."):
            pattern = rf"""^[^#\n]*?(?<![\w-]){re.escape(part)}["']?[ \t]*[]=:.]"""
            found = re.compile(pattern, re.MULTILINE).search(self.source, position)
            if not found:
                return None
            position = self.source.rfind("\n", 0, found.end()) + 1
        return self.source.count("\n", 0, position) + 1

    def error(self, name: str, problem: str) -> InputError:
        line = self.line_of(name)
        return InputError(f"{self.path}{f':{line}' if line else ''}: {name}: {problem}")

    def skip(self, *names: str) -> None:
        self.read.update(names)

    def value(self, name: str, kind: type) -> Any:
        """None if it is absent. `kind` is for formats whose values are all text."""
        self.read.add(name)
        return self.values.get(name)

    def optional_count(self, name: str, least: int = 1) -> int | None:
        value = self.value(name, int)
        if value is None:
            return None
        if type(value) not in (int, float) or not least <= value <= _MOST_COUNT or value % 1:
            raise self.error(name, f"is {shown(value)}; give a whole number from {least} to 1e15")
        return int(value)

    def count(self, name: str, default: int, least: int = 1) -> int:
        value = self.optional_count(name, least)
        return default if value is None else value

    def flag(self, name: str, default: bool = False) -> bool:
        return bool(self._typed(name, bool, default, "true or false, without quotes"))

    def text(self, name: str, default: str = "") -> str:
        return str(self._typed(name, str, default, "text in quotes"))

    def texts(self, name: str) -> list[str] | None:
        value = self.value(name, list)
        if isinstance(value, str):
            return [part.strip() for part in value.split(",") if part.strip()]
        if value is None or (isinstance(value, list) and all(type(own) is str for own in value)):
            return value
        raise self.error(name, f"is {shown(value)}; give a list of names")

    def choice(self, name: str, meanings: Mapping[str, _T], default: str) -> _T:
        value = self.text(name, default)
        for spelling, meaning in meanings.items():
            if spelling.lower() == value.lower():
                return meaning
        spellings = ", ".join(filter(None, meanings))
        raise self.error(name, f"is {shown(value)}; give one of {spellings}")

    def _typed(self, name: str, kind: type, default: Any, cure: str) -> Any:
        value = self.value(name, kind)
        if value is not None and not isinstance(value, kind):
            raise self.error(name, f"is {shown(value)}; give {cure}")
        return default if value is None else value

    def is_idle(self, name: str) -> bool:
        """Whether it has its stack's default value, which unless it is listed is off."""
        value, defaults = self.values[name], self.lists.get("defaults", {})
        return bool(value == defaults[name]) if name in defaults else not value

    def reason_for(self, name: str) -> str | None:
        reasons = self.lists["unmodelled"].items()
        return next((reason for reason, names in reasons if matches(name, names)), None)

    def is_silent(self, name: str) -> bool:
        return matches(name, self.lists["silent"]) and not self.reason_for(name)

    def notes(self) -> Iterator[str]:
        """One for each kind of option that is not modelled, and one for the unknown ones."""
        by_reason: dict[str, list[str]] = {}
        unknown = []
        for name in self.values:
            if name in self.read or self.is_silent(name):
                continue
            if not (reason := self.reason_for(name)):
                near = difflib.get_close_matches(name[:80], sorted(self.read), 1, 0.9)
                unknown.append(name + "".join(f" (did you mean {own}?)" for own in near))
            elif not self.is_idle(name):
                by_reason.setdefault(reason, []).append(name)
        for reason, names in by_reason.items():
            yield f"not modelled: {', '.join(names)} ({reason})"
        if unknown:
            yield f"unknown, and so left out: {', '.join(unknown)}"
