"""Turns the launch of a training run into a workload, as YAML text."""

from collections.abc import Sequence


def is_launch(path: str) -> bool:
    return False


def import_launch(path: str, words: Sequence[str]) -> str:
    raise NotImplementedError
