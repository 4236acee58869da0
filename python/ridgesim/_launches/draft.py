"""The workload as it is filled in: its keys, the user's own, its notes and what it lacks."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from .. import _core
from .._core import InputError
from .options import Options

_PLAIN_KEYS = ("model", "chips", "software", "name", "description")


class Draft:
    def __init__(self, path: str, words: Sequence[str]):
        self.path = path
        self.keys: dict[str, Any] = {"job.kind": "train"}
        self.given: dict[str, str] = {}
        self.variables: dict[str, str] = {}
        self.notes: list[str] = []
        self._lacks: list[tuple[str, str]] = []
        for word in words:
            name, equals, value = word.partition("=")
            if not equals or not re.fullmatch(r"[\w.-]+", name):
                raise InputError(
                    f"'{word}' is not KEY=VALUE; write a key as chips=64, or a script's variable "
                    "as NNODES=8"
                )
            is_key = "." in name or name in _PLAIN_KEYS
            (self.given if is_key else self.variables)[name] = value
        # A workload's paths are relative to its own file, which may be written anywhere.
        if os.path.exists(model := self.given.get("model", "")) and re.search(r"[./\\]", model):
            self.given["model"] = os.path.abspath(model)

    def __setitem__(self, key: str, value: Any) -> None:
        """None leaves the key to ridgesim."""
        if value is not None:
            self.keys[key] = value

    def settled(self) -> dict[str, Any]:
        return self.keys | self.given

    def given_count(self, key: str, least: int = 1) -> int | None:
        if key not in self.given:
            return None
        if not re.fullmatch(r"[0-9]{1,15}", self.given[key]) or int(self.given[key]) < least:
            raise InputError(
                f"{key}: is '{self.given[key]}'; give a whole number of at least {least}, in digits"
            )
        return int(self.given[key])

    def take_optional(self, key: str, options: Options, name: str) -> int | None:
        """Sets a key from an option. The user's own count wins, so what is derived follows it."""
        options.skip(name)
        count = self.given_count(key) or options.optional_count(name)
        self[key] = count
        return count

    def take(self, key: str, options: Options, name: str, default: int) -> int:
        self[key] = count = self.take_optional(key, options, name) or default
        return count

    def lack(self, what: str, word: str) -> None:
        self._lacks.append((what, word))

    def ask(self, optional: Sequence[str] = ()) -> None:
        """Asks for all that is lacking at once, and for the `optional` words with it."""
        if not self._lacks:
            return
        whats, words = zip(*self._lacks, strict=True)
        listed = " or ".join(filter(None, [", ".join(whats[:-1]), whats[-1]]))
        also = " ".join(word for word in optional if word not in words)
        raise InputError(
            f"{self.path}: does not give {listed}; add {' '.join(words)}"
            + (f", and for an exact match also {also}" if also else "")
        )

    def refuse_variables(self) -> None:
        for name in self.variables:
            raise InputError(
                f"{self.path}: '{name}' is not a key, and only a script has variables; give keys "
                "such as chips=64 or job.seq_len=4096"
            )

    def has_own_model(self) -> bool:
        return "model" in self.given

    def model_size(self, name: str) -> int:
        """A count of the model, which may be a preset or a file."""
        keys = {key: value for key, value in self.settled().items() if is_in(key, "model")}
        return int(self.checked(keys)[f"model.{name}"])

    def checked(self, keys: Mapping[str, Any]) -> dict[str, str]:
        """Every key of the workload, as the core reads it."""
        document = dict(keys)
        if "model" in document:
            document["model"] = {"extends": document["model"]}
        try:
            text = json.dumps(document, ensure_ascii=False).encode(errors="replace").decode()
            return dict(_core.parse_source(text, True, "launch").describe()[2])
        except InputError as error:
            located = re.sub(r"(?m)^launch(:\d+)*:", lambda _: f"{self.path}:", str(error))
            raise InputError(located) from None

    def replicas(self, chips: int | None, ranks: int) -> int | None:
        """Sets the chips and plan.dp from either one. A replica has `ranks` chips."""
        replicas = self.given_count("plan.dp")
        chips = self.given_count("chips") or (replicas * ranks if replicas else chips)
        if chips is None:
            return None
        if chips % ranks or (replicas and replicas * ranks != chips):
            raise InputError(
                f"{self.path}: {chips} chips are not {replicas or 'a whole number of'} replicas of "
                f"tp x cp x pp = {ranks}; change chips=N or the parallel sizes"
            )
        self["chips"] = chips
        self["plan.dp"] = chips // ranks
        return chips // ranks

    def note_no_chips(self, consequence: str = "") -> None:
        self.notes.append(
            f"does not give the chips, so the machine's are used{consequence}; add chips=N"
        )

    def check_batch(self, options: Options, name: str, batch: int, each: int, dp: int) -> None:
        if batch % (each * dp):
            raise options.error(
                name,
                f"a batch of {batch} is not a multiple of {each} sequences on each of {dp} "
                "replicas; change job.batch=N, plan.micro_batch=N or chips=N",
            )


def is_in(key: str, section: str) -> bool:
    return key.partition(".")[0] == section
