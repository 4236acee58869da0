"""Simulates a sweep's or a design's points on Dask workers, which need only this package."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _core

if TYPE_CHECKING:
    from distributed import Client

CHUNKS_A_THREAD = 4


def _evaluate(packed: str, places: list[Any]) -> str:
    """A sweep's points are numbered. A design has too many, so each of its runs is a list."""
    return (_core.evaluate if isinstance(places[0], int) else _core.evaluate_orders)(packed, places)


class Cluster:
    def __init__(self, client: Client, packed: str):
        self._client = client
        self._packed = packed

    def evaluate(self, places: list[Any]) -> list[str]:
        """Each chunk carries the descriptions, so Dask can redo whatever a lost worker had."""
        try:
            self._client.wait_for_workers(1, timeout=600)
        except TimeoutError as error:
            raise RuntimeError(
                "the Dask cluster has had no worker for ten minutes; start one"
            ) from error
        count = min(len(places), CHUNKS_A_THREAD * max(1, sum(self._client.nthreads().values())))
        futures = [
            self._client.submit(_evaluate, self._packed, places[first::count], pure=False)
            for first in range(count)
        ]
        try:
            return list(self._client.gather(futures))
        finally:
            self._client.cancel(futures)


def remote_of(
    client: Client | None, plan: _core.Sweep | _core.DesignPlan
) -> Callable[[list[Any]], list[str]] | None:
    if isinstance(client, str):
        raise TypeError("client is a distributed.Client; make one from the address")
    return None if client is None else Cluster(client, plan.pack()).evaluate


def relay(address: str) -> None:
    """Serves `--scheduler`: it reads the space, then answers each line of points."""
    from distributed import Client

    if not (packed := sys.stdin.readline()):
        return
    with Client(address, timeout=20) as client:
        cluster = Cluster(client, packed)
        for line in sys.stdin:
            chunks = cluster.evaluate(json.loads(line))
            print("[" + ",".join(chunk.strip()[1:-1] for chunk in chunks) + "]", flush=True)
