"""Runs a page's work on a thread, so that the page stays alive. The latest request wins."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

import panel as pn

from .. import _core
from .answer import STYLE, error_html

T = TypeVar("T")
_QUIET_SECONDS = 0.4


class _StoppedError(Exception):
    pass


class Work:
    """`view` shows the progress of long work with a button to cancel it, and any error."""

    def __init__(self, doing: str):
        self._doing = doing
        self._turn = 0
        self._one_at_a_time = asyncio.Lock()
        self._message = pn.pane.HTML(
            stylesheets=[STYLE], visible=False, sizing_mode="stretch_width"
        )
        self._elapsed = pn.pane.Str(align="center")
        cancel = pn.widgets.Button(label="Cancel", on_click=lambda _: self._cancel())
        bar = pn.indicators.Progress(width=200, align="center")
        self._progress = pn.Row(bar, self._elapsed, cancel, visible=False)
        self.view = pn.Column(self._progress, self._message, sizing_mode="stretch_width", margin=0)

    def _tell(self, text: str) -> None:
        self._progress.visible = False
        self._message.param.update(object=error_html(text) if text else "", visible=bool(text))

    def _cancel(self) -> None:
        self._turn += 1
        self._tell("Cancelled. What is shown is from before the last change.")

    def start(self, make: Callable[[Callable[[], None]], T], show: Callable[[T], None]) -> None:
        """`make` gets a function to call now and then, which raises once its work is unwanted."""
        self._turn += 1
        turn = self._turn

        def tick() -> None:
            if turn != self._turn:
                raise _StoppedError

        async def run() -> None:
            began = time.monotonic()
            async with self._one_at_a_time:
                try:
                    tick()
                    task = asyncio.ensure_future(asyncio.to_thread(make, tick))
                    while not (await asyncio.wait([task], timeout=_QUIET_SECONDS))[0]:
                        if turn == self._turn:
                            self._elapsed.object = (
                                f"{self._doing}, {time.monotonic() - began:.0f} s"
                            )
                            self._progress.visible = True
                    made = task.result()
                    tick()
                except _StoppedError:
                    return
                except (_core.InputError, _core.StoreError) as error:
                    if turn == self._turn:
                        self._tell(f"{error}\nWhat is shown is from before this change.")
                    return
                with pn.io.hold():
                    self._tell("")
                    show(made)

        pn.state.execute(run, schedule=False)
