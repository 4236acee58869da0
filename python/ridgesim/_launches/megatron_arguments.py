"""Finds Megatron-LM's command in a script, and reads its arguments as options."""

import argparse
import re
from collections.abc import Iterator
from typing import Any

from .._core import InputError
from .draft import Draft
from .launchers import slurm_variables
from .options import MOST_OPTIONS, Options, matches
from .shell import Command, Script
from .shell_values import MARK, Scope, Unknown

TRAINING_OPTION = re.compile(
    r"--(num-layers|hidden-size|seq-length|(micro|global)-batch-size"
    r"|(tensor|pipeline)-model-parallel-size)(?![\w-])"
)
_OPTION = re.compile(r"--[A-Za-z][\w.-]*(?==|$)")
_MOST_WORDS = 50_000


class Arguments(Options):
    """Each option's value is the list of the words after it."""

    def __init__(self, text: str, words: list[str], scope: Scope):
        self.scope = scope
        self._switches: set[str] = set()
        names = [found[0] for found in map(_OPTION.match, words) if found]
        if len(names) > MOST_OPTIONS or len(words) > _MOST_WORDS:
            raise scope.error("the command has too many arguments; leave out the list of data")
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        for name in dict.fromkeys(names):
            parser.add_argument(name, nargs="*", dest=name, default=argparse.SUPPRESS)
        known, self._strays = parser.parse_known_args(words)
        super().__init__("megatron", scope.path, text, vars(known))

    def line_of(self, name: str) -> int | None:
        pattern = re.compile(rf"{re.escape(name)}(?![\w-])")
        lines = enumerate(self.source.split("\n"), 1)
        found = [number for number, line in lines if pattern.search(line.partition(" #")[0])]
        return found[-1] if found else None

    def is_idle(self, name: str) -> bool:
        return bool(self.values[name] == [self.lists["defaults"].get(name)])

    def value(self, name: str, kind: type) -> Any:
        words = super().value(name, kind)
        if words is None:
            return None
        if kind is bool:
            self._switches.add(name)
        wanted = 0 if kind is bool else len(words) if kind is list else 1
        if kind is list:
            words = [word for word in words if not self._is_spare(word)] or words[:1]
        for unknown in self.scope.unknowns_in(" ".join(words[:wanted])):
            raise self.error(name, f"depends on {unknown.cause}; {unknown.cure}")
        if len(words) < wanted and kind is not list:
            raise self.error(name, "has no value; give one")
        for word in words[wanted:]:
            if not MARK.search(word):
                raise self.error(name, f"is followed by a stray '{word[:40]}'; remove it")
        if kind in (bool, list):
            return kind is bool or words
        try:
            return kind(words[0])
        except ValueError:
            return words[0]

    def _is_spare(self, word: str) -> bool:
        unknowns = self.scope.unknowns_in(word)
        return bool(MARK.fullmatch(word) and (unknowns[0].unset or self._are_options(unknowns[0])))

    def _are_options(self, unknown: Unknown) -> bool:
        return unknown.choices is not None and unknown.choices.startswith("--")

    def _check_choices(self, unknown: Unknown) -> None:
        """A branch that cannot be decided may choose among paths and logs, but nothing more."""
        for word in (unknown.choices or "").split():
            self.scope.spend()
            if (found := _OPTION.match(word)) and not self.is_silent(found[0]):
                raise self.error(found[0], f"depends on {unknown.cause}; {unknown.cure}")
            for inner in self.scope.unknowns_in(word):
                self._check_choices(inner)

    def check_unknown_words(self) -> None:
        """An unknown word that is no option's value could hold any options at all."""
        spare = list(self._strays)
        for name, words in self.values.items():
            for unknown in self.scope.unknowns_in(" ".join(words)):
                self._check_choices(unknown)
            if not matches(name, self.lists["lists"]):
                is_switch = name in self._switches or matches(name, self.lists["switches"])
                spare += words if is_switch else words[1:]
        self._check_spare(" ".join(spare))

    def _check_spare(self, text: str) -> None:
        for unknown in self.scope.unknowns_in(text):
            self.scope.spend()
            self._check_choices(unknown)
            if unknown.unset:
                self.scope.taken_as_empty.append(unknown.unset)
            elif unknown.choices is None:
                raise self.scope.error(f"some arguments come from {unknown.cause}; {unknown.cure}")
            else:
                self._check_spare(re.sub(r"--[\w-]+[ =](?!--)\S+", "", unknown.choices))

    def notes(self) -> Iterator[str]:
        yield from super().notes()
        if strays := [word for word in self._strays if not MARK.search(word)]:
            yield f"unknown, and so left out: {' '.join(strays)}"
        if empty := ", ".join(f"${name}" for name in dict.fromkeys(self.scope.taken_as_empty)):
            yield f"not set, and so taken as empty: {empty}; add NAME=VALUE for any that is set"


def _training_command(commands: list[Command], scope: Scope) -> Command:
    loose = [own for own in commands if _OPTION.match(own.words[0])]
    runs = [
        own for own in commands if own not in loose and any(map(TRAINING_OPTION.match, own.words))
    ]
    programs = [own for own in commands if any(word.endswith(".py") for word in own.words)]
    if loose and (runs or [own for own in programs if own not in loose]):
        scope.line = loose[0].line
        raise scope.error(
            f"{loose[0].words[0]} starts a new command; end the line before it with a backslash, "
            "and nothing after that"
        )
    if loose:
        return Command([word for own in loose for word in own.words], loose[0].line, None)
    if not runs:
        for unknown in (
            each for own in commands for each in scope.unknowns_in(" ".join(own.words))
        ):
            if TRAINING_OPTION.search(unknown.choices or ""):
                raise InputError(
                    f"{scope.path}: its run depends on {unknown.cause}; {unknown.cure}"
                )
        raise InputError(
            f"{scope.path}: no command in it is given Megatron-LM's options; add the command that "
            "starts training, or give the arguments alone"
        )
    scope.line = runs[0].line
    for other in runs:
        if MARK.sub("", " ".join(other.words)) != MARK.sub("", " ".join(runs[0].words)):
            doubt = runs[0].doubt or other.doubt
            reason = f"; which one runs depends on {doubt.cause}; {doubt.cure}" if doubt else ""
            raise scope.error(
                f"starts one run here and another on line {other.line}{reason or '; keep only one'}"
            )
    return runs[0]


def read_command(text: str, draft: Draft) -> tuple[list[str], Arguments]:
    """The launcher's words, up to and with the program, and the program's own arguments."""
    scope = Scope(draft.path, slurm_variables(text) | draft.variables)
    script = Script(text, scope, TRAINING_OPTION)
    words = _training_command(script.commands, scope).words
    first = next((index for index, own in enumerate(words) if TRAINING_OPTION.match(own)), 0)
    programs = [index for index in range(first) if words[index].endswith(".py")]
    if _OPTION.match(words[0]):
        start = 0
    elif programs:
        start = programs[-1] + 1
    else:
        # The program is the last word that is neither an option nor an option's value.
        plain = [not own.startswith("-") or "=" in own for own in words]
        start = 1 + max(i for i in range(first or 1) if i == 0 or (plain[i] and plain[i - 1]))
    for name in draft.variables:
        if name not in scope.asked and not name.startswith("SLURM_"):
            raise InputError(
                f"{draft.path}: does not take {name} from its environment; change the script, or "
                "give a key such as chips=64 or plan.tp=4"
            )
    for line in dict.fromkeys(script.sourced):
        draft.notes.append(f"the file that line {line} sources is not read, nor what it sets")
    return words[:start], Arguments(text, words[start:], scope)
