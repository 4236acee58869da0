"""Finds runs of operators that repeat, from their structure alone.

Operators are numbered by their kind and shapes, and a run is a stretch where those numbers are
periodic. It folds if it is also wired the same way each time: every input of a repeat is its own
tensor, its own weight, a tensor that all repeats share, or a carry from the repeat before.
"""

import heapq
import itertools
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .graph import Graph, Path, Tensor

PRODUCTS = frozenset({"linear", "matmul", "attention", "convolution"})

_Source = tuple[str, int | Tensor]


@dataclass(frozen=True)
class Run:
    """`count` repeats of `period` operators, from the operator at `start`."""

    start: int
    period: int
    count: int

    @property
    def end(self) -> int:
        return self.start + self.period * self.count


def common_path(paths: Sequence[Path]) -> Path:
    columns = itertools.takewhile(lambda own: len(set(own)) == 1, zip(*paths, strict=False))
    return tuple(column[0] for column in columns)


class Repeats:
    """The graph's operators in order, without its inputs and weights, and the runs among them."""

    def __init__(self, graph: Graph):
        self.operators = [own for own in graph.tensors if own.op not in ("input", "weight")]
        self.place = {tensor: place for place, tensor in enumerate(self.operators)}
        self._returned = set(graph.outputs)
        self._first_use: dict[Tensor, int] = {}
        self._last_use: dict[Tensor, int] = dict(self.place)
        for place, tensor in enumerate(self.operators):
            for source in tensor.inputs:
                self._first_use.setdefault(source, place)
                self._last_use[source] = place
        self._ends = np.array([self._last_use[own] for own in self.operators], dtype=int)
        self._cut_costs = self._costs_of_cuts()

    def runs(self) -> list[Run]:
        """Takes the runs that save the most operators first."""
        queue = [(period - length, period, start) for start, length, period in self._stretches()]
        heapq.heapify(queue)
        free = np.ones(len(self.operators), dtype=bool)
        runs = []
        while queue:
            loss, period, start = heapq.heappop(queue)
            end = start + period - loss
            if free[start:end].all():
                run = self._wired_run(start, end, period)
                if run.count > 1:
                    runs.append(run)
                    free[run.start : run.end] = False
                rests = [(run.end, end)]
            else:
                edges = start + np.flatnonzero(np.diff(free[start:end], prepend=0, append=0))
                rests = [(int(first), int(last)) for first, last in edges.reshape(-1, 2)]
            for first, last in rests:
                if last - first >= 2 * period:
                    heapq.heappush(queue, (period - (last - first), period, first))
        return sorted(runs, key=lambda run: run.start)

    def is_private(self, weight: Tensor, start: int, end: int) -> bool:
        return start <= self._first_use[weight] and self._last_use[weight] < end

    def _stretches(self) -> Iterator[tuple[int, int, int]]:
        """The start, length and period of each longest stretch of two periods or more."""
        numbers: dict[Hashable, int] = {}
        kinds = np.array(
            [numbers.setdefault(_kind(own), len(numbers)) for own in self.operators], np.int32
        )
        for period in range(1, len(kinds) // 2 + 1):
            same = kinds[period:] == kinds[:-period]
            if np.count_nonzero(same) < period:
                continue
            breaks = np.concatenate([[-1], np.flatnonzero(~same), [len(same)]])
            for place in np.flatnonzero(np.diff(breaks) > period):
                start, end = int(breaks[place]) + 1, int(breaks[place + 1])
                yield start, end - start + period, period

    def _costs_of_cuts(self) -> np.typing.NDArray[np.int64]:
        """Before each operator. A good cut is outside modules, and few tensors cross it."""
        count = len(self.operators)
        dead = np.cumsum(np.bincount(self._ends, minlength=count))
        crossing = np.arange(1, count + 1) - dead
        depths = [
            len(common_path([before.path, after.path]))
            for before, after in itertools.pairwise(self.operators)
        ]
        return np.concatenate([[0], np.array([*depths, 0]) * (count + 1) + crossing])

    def _wired_run(self, start: int, end: int, period: int) -> Run:
        """The run that opens a stretch, begun at the best cut. Its count is 1 if none does."""
        shifts = np.arange(min(period, end - start - 2 * period + 1))
        counts = (end - start - shifts) // period
        best = np.lexsort((-shifts, -counts, self._cut_costs[start + period + shifts]))[0]
        start, most = start + int(best), int(counts[best])
        # Spares the full comparison where a skip connection leaves the first repeat.
        if self._ends[start : start + period].max() >= start + 2 * period:
            return Run(start, period, 1)
        if not any(own.op in PRODUCTS for own in self.operators[start : start + period]):
            return Run(start, period, 1)
        wiring = self._wiring(start + period, period, start)
        if not self._opens(self._wiring(start, period, start), wiring):
            return Run(start, period, 1)
        count = 2
        for following in range(start + 2 * period, start + most * period, period):
            leaks = self._ends[following - period : following].max() >= following + period
            if leaks or self._wiring(following, period, start) != wiring:
                break
            count += 1
        # The last repeat alone may return more: the writer hands that to the next block.
        returned = [self._returns(start + own * period, period) for own in range(count)]
        for own in range(1, count):
            if returned[own] != returned[0]:
                count = own + 1 if returned[own] > returned[0] else own
                break
        return Run(start, period, count)

    def _wiring(self, start: int, period: int, run_start: int) -> list[_Source]:
        """Where each input of a repeat comes from, in terms that are the same for every repeat."""
        weights: dict[Tensor, int] = {}
        wiring: list[_Source] = []
        for tensor in self.operators[start : start + period]:
            for source in tensor.inputs:
                place = self.place.get(source, -1)
                if source.op == "weight" and self.is_private(source, start, start + period):
                    wiring.append(("weight", weights.setdefault(source, len(weights))))
                elif place >= run_start:
                    wiring.append(("own" if place >= start else "carry", place - start))
                else:
                    wiring.append(("shared", source))
        return wiring

    @staticmethod
    def _opens(first: list[_Source], second: list[_Source]) -> bool:
        """Whether the second repeat carries something from the first, and differs in no more."""
        differences = {(a[0], b[0]) for a, b in zip(first, second, strict=True) if a != b}
        return differences == {("shared", "carry")}

    def _returns(self, start: int, period: int) -> set[int]:
        repeat = self.operators[start : start + period]
        return {place for place, tensor in enumerate(repeat) if tensor in self._returned}


def _kind(tensor: Tensor) -> Hashable:
    inputs = [(own.shape, own.type, own.keys.get("trained", False)) for own in tensor.inputs]
    return tensor.op, tensor.shape, tensor.type, *sorted(tensor.keys.items()), *inputs
