"""Prints a draft as a workload, with its notes as comments."""

import json
import re
import textwrap
from typing import Any

from .draft import Draft, is_in

_HEADINGS = ("name", "description")
_SECTIONS = ("model", "job", "plan")


def _scalar(value: Any) -> str:
    plain = isinstance(value, str) and re.fullmatch(r"\w([\w ,./+-]*\w)?", value, re.ASCII)
    if plain and value.lower() not in ("null", "yes", "no", "on", "off"):
        return str(value)
    return json.dumps(_printable(value) if isinstance(value, str) else value, ensure_ascii=False)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _comment(note: str) -> list[str]:
    return textwrap.wrap(
        _printable(note), 100, initial_indent="# ", subsequent_indent="#   ", break_on_hyphens=False
    )


def _section(name: str, keys: dict[str, Any]) -> list[str]:
    if list(keys) == [name]:
        return [f"{name}: {_scalar(keys[name])}"]
    lines = [f"{name}:"]
    for key in sorted(keys, key=lambda key: (key != "chips", key not in (name, "software"))):
        inner = "extends" if key == name else key.removeprefix(f"{name}.")
        lines.append(f"  {inner}: {_scalar(keys[key])}")
    return lines


def to_yaml(draft: Draft) -> str:
    draft.ask()
    keys = draft.settled()
    workload = {
        key: value for key, value in keys.items() if key.partition(".")[0] in _HEADINGS + _SECTIONS
    }
    draft.checked(workload)
    lines = [line for note in draft.notes for line in _comment(note)]
    lines += [f"{key}: {_scalar(keys[key])}" for key in _HEADINGS if key in keys]
    for name in _SECTIONS:
        lines += _section(name, {key: keys[key] for key in keys if is_in(key, name)})
    lines += _section("launch", {key: keys[key] for key in keys if key not in workload})
    return "\n".join(lines) + "\n"
