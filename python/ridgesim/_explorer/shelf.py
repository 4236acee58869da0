"""What the page may open: the presets, and the files and the database that its caller named."""

import json
import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from .. import _core
from .._settings import Settings, arguments, database_of
from ..database import Database
from ..descriptions import Machine, Workload

FIRST_MACHINE, FIRST_WORKLOAD = "dgx-h100", "llama-3.1-70b-chat"
_WORKLOAD_SECTIONS = ("model", "job", "plan", "graph")
# A key with one of these endings names a preset of that kind.
_PRESET_KINDS = {
    ".link.kind": "links",
    ".die_link.kind": "die-links",
    ".process.kind": "processes",
    ".software.train": "software",
    ".software.infer": "software",
    ".kind": "memories",
}


def is_workload_key(key: str) -> bool:
    return key.partition(".")[0] in _WORKLOAD_SECTIONS


@dataclass(frozen=True)
class Choice:
    """What is on screen: a machine and a workload on the shelf, and the keys that were changed."""

    machine: str
    workload: str
    settings: Mapping[str, str] = field(default_factory=dict)

    def with_key(self, key: str, text: str | None) -> Self:
        """None gives the key its description's value again."""
        others = {own: value for own, value in self.settings.items() if own != key}
        return replace(self, settings=others if text is None else {**self.settings, key: text})

    def on_machine(self, machine: str) -> Self:
        kept = {key: text for key, text in self.settings.items() if is_workload_key(key)}
        return replace(self, machine=machine, settings=kept)

    def with_workload(self, workload: str) -> Self:
        kept = {key: text for key, text in self.settings.items() if not is_workload_key(key)}
        return replace(self, workload=workload, settings=kept)

    @property
    def arguments(self) -> list[str]:
        return [f"{key}={text}" for key, text in self.settings.items()]


class Shelf:
    """Named files are read once, here. After that, the page can only choose among these names."""

    def __init__(self, arch: Any, workload: Any, settings: Settings | None, db: Any):
        self._presets = {
            kind: [preset["name"] for preset in own]
            for kind, own in json.loads(_core.presets()).items()
        }
        self._named: dict[tuple[bool, str], _core.Source] = {}
        self._unsaved: set[str] = set()
        self.database = Database(database_of(db)) if database_of(db) else None
        self.first = Choice(
            self._add(Machine, FIRST_MACHINE if arch is None else arch),
            self._add(Workload, FIRST_WORKLOAD if workload is None else workload),
            dict(word.partition("=")[::2] for word in arguments(settings)),
        )
        self.load(self.first)

    def _add(self, kind: type[Machine | Workload], given: Any, name: str = "") -> str:
        source = kind._source_of(given)
        if isinstance(given, str | os.PathLike):
            name = os.fspath(given)
        else:
            name = name or f"{dict(source.describe()[2])['name']} (given)"
            self._unsaved.add(name)
        self._named[kind._is_workload, name] = source
        return name

    def names(self, workloads: bool) -> dict[str, list[str]]:
        """The machines or the workloads, in groups."""
        kinds = ("jobs", "models") if workloads else ("systems", "chips")
        groups = {kind: self._presets[kind] for kind in kinds}
        listed = {name for names in groups.values() for name in names}
        own = [name for side, name in self._named if side == workloads and name not in listed]
        return {"yours": own, **groups} if own else groups

    def presets_for(self, key: str) -> list[str]:
        """All that a key which refers to another description may be. A file is never among them."""
        kind = next((kind for end, kind in _PRESET_KINDS.items() if key.endswith(end)), None)
        return self._presets[kind] if kind else []

    def _source(self, workload: bool, name: str) -> _core.Source:
        if (workload, name) in self._named:
            return self._named[workload, name]
        if not any(name in names for names in self.names(workload).values()):
            raise _core.InputError(f"'{name}' is no preset; name a file when you start the page")
        return (_core.workload_source if workload else _core.machine_source)(name)

    def load(self, choice: Choice) -> _core.Inputs:
        machine, workload = self._source(False, choice.machine), self._source(True, choice.workload)
        return _core.load(machine, workload, choice.arguments)

    def own_value(self, choice: Choice, key: str) -> str | None:
        """What the chosen description itself gives a key."""
        workload = is_workload_key(key)
        source = self._source(workload, choice.workload if workload else choice.machine)
        return dict(source.describe()[2]).get(key)

    def command(self, choice: Choice) -> str:
        """It names the files that the page saves in place of descriptions that have none."""
        if self._unsaved & {choice.machine, choice.workload}:
            return "ridgesim run machine.yaml workload.yaml"
        return shlex.join(["ridgesim", "run", choice.machine, choice.workload, *choice.arguments])

    def stored(self, run: int) -> Choice:
        """A stored run, as presets with changed keys if those are the same, and else as stored."""
        if self.database is None:
            raise _core.InputError("there is no database; name one with --db")
        inputs, _ = _core.stored_inputs(self.database.path, run)
        settings = dict(inputs.settings)
        short = Choice(*inputs.names, settings)
        if self._needs_no_file(short, inputs) and self._is_the_same(short, inputs):
            return short
        machine, workload = inputs.yaml()
        names = [f"{name} (run {run})" for name in inputs.names]
        return Choice(
            self._add(Machine, _core.parse_source(machine, False, names[0]), names[0]),
            self._add(Workload, _core.parse_source(workload, True, names[1]), names[1]),
        )

    def _needs_no_file(self, choice: Choice, inputs: _core.Inputs) -> bool:
        plain = {own["key"] for own in json.loads(inputs.fields()) if not refers(own)}
        return all(
            key in plain or text in self.presets_for(key) for key, text in choice.settings.items()
        )

    def _is_the_same(self, choice: Choice, inputs: _core.Inputs) -> bool:
        try:
            return self.load(choice).yaml() == inputs.yaml()
        except _core.InputError:
            return False


def refers(described: Mapping[str, Any]) -> bool:
    """Whether a field's text names a preset or a file."""
    return bool(described["reference"] and described["kind"] == "text")
