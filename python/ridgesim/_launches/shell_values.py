"""A script's variables, and the values that cannot be known without running it.

Such a value is a mark in the text, so it travels through strings and arrays like any other. It
becomes an error only where an option that needs it is read.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from .._core import InputError

# Code points for private use, which no script needs.
MARK = re.compile("\ue000([0-9]+)\ue001")
BREAK = "\ue002"
RESERVED = re.compile("[\ue000-\ue002]")

_MOST_WORK = 20_000_000
_STEP_WORK = 100

Variables = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Unknown:
    cause: str
    cure: str
    unset: str = ""
    """The variable's name, if it is only that nothing sets it."""
    choices: str | None = None
    """The words that any branch would give, if it is that a branch cannot be decided."""


class Scope:
    def __init__(self, path: str, environment: Mapping[str, str]):
        self.path = path
        self.environment = environment
        self.variables: Variables = {}
        self.asked: set[str] = set()
        self.taken_as_empty: list[str] = []
        self.line = 1
        self._unknowns: list[Unknown] = []
        self._work = 0

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.path}:{self.line}: {problem}")

    def spend(self, characters: int = 0) -> None:
        """All steps and all text draw on one budget, so no script can run on or fill the memory."""
        self._work += _STEP_WORK + characters
        if self._work > _MOST_WORK:
            raise self.error("the script expands too far; give the training command alone")

    def mark(self, unknown: Unknown) -> str:
        self._unknowns.append(unknown)
        return f"\ue000{len(self._unknowns) - 1}\ue001"

    def unreadable(self, what: str) -> str:
        cause = f"{what} on line {self.line}"
        return self.mark(Unknown(cause, "write the value out, or give its variable as NAME=VALUE"))

    def unset(self, name: str) -> str:
        return self.mark(Unknown(f"${name}, which is not set", f"add {name}=VALUE", unset=name))

    def unknowns_in(self, text: str) -> list[Unknown]:
        return [self._unknowns[int(index)] for index in MARK.findall(text)]

    def derived(self, text: str) -> str:
        """The mark of a value that was to be worked out from unknown text."""
        first = self.unknowns_in(text)[0]
        return self.mark(Unknown(first.cause, first.cure))

    def without_unset(self, text: str) -> str:
        return MARK.sub(lambda own: "" if self._unknowns[int(own[1])].unset else own[0], text)

    def get(self, name: str) -> tuple[str, ...] | None:
        """A plain variable is an array of one."""
        if name not in self.variables and name in self.environment:
            self.asked.add(name)
            return (self.environment[name],)
        return self.variables.get(name)

    def set(self, name: str, values: Sequence[str]) -> None:
        """The user's value stands in for one that cannot be known."""
        self.spend(sum(map(len, values)) + len(values))
        if name in self.environment and any(map(MARK.search, values)):
            self.asked.add(name)
            values = [self.environment[name]]
        self.variables[name] = tuple(values)

    def merge(self, outcomes: Sequence[Variables], doubt: Unknown) -> None:
        """Keeps what the branches agree on, which includes the words that a list started with."""
        self.variables = {}
        for name in dict.fromkeys(name for outcome in outcomes for name in outcome):
            self.spend()
            values = [outcome.get(name, ()) for outcome in outcomes]
            if all(value == values[0] for value in values):
                self.variables[name] = values[0]
                continue
            self.spend(sum(len(text) for value in values for text in value))
            is_array = any(len(value) > 1 for value in values)
            lists = [value if is_array else tuple("".join(value).split()) for value in values]
            agreed = takewhile(lambda words: len(set(words)) == 1, zip(*lists, strict=False))
            shared = [words[0] for words in agreed]
            choices = " ".join(word for own in lists for word in own[len(shared) :])
            shared.append(self.mark(Unknown(doubt.cause, doubt.cure, choices=choices)))
            self.set(name, shared if is_array else [" ".join(shared)])
