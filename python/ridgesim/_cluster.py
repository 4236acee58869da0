"""Simulates a sweep's points on Dask workers, which need nothing but this package."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING

from . import _core

if TYPE_CHECKING:
    from distributed import Client

CHUNKS_A_THREAD = 4


def _evaluate(packed: str, places: list[int]) -> str:
    return _core.evaluate(packed, places)


class Cluster:
    def __init__(self, client: Client, packed: str):
        self._client = client
        self._packed = packed

    def evaluate(self, places: list[int]) -> list[str]:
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


def relay(address: str) -> None:
    """Serves `sweep --scheduler`: it reads the sweep, then answers each line of points."""
    from distributed import Client

    if not (packed := sys.stdin.readline()):
        return
    with Client(address, timeout=20) as client:
        cluster = Cluster(client, packed)
        for line in sys.stdin:
            chunks = cluster.evaluate(json.loads(line))
            print("[" + ",".join(chunk.strip()[1:-1] for chunk in chunks) + "]", flush=True)
