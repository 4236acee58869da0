"""Progress bars that show only once a call has taken a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

QUIET_SECONDS = 1.0


def is_watched() -> bool:
    """Whether a bar would reach a terminal or a notebook, and not a log."""
    return sys.stderr.isatty() or "ipykernel" in sys.modules


def bar(title: str, total: int | None = None, show: bool = True) -> Any:
    from tqdm import tqdm

    # tqdm's notebook bar needs ipywidgets, and warns without them.
    if "ipykernel" in sys.modules and "ipywidgets" in sys.modules:
        from tqdm.notebook import tqdm as widget

        return widget(desc=title, total=total, delay=QUIET_SECONDS, disable=not show, leave=False)
    layout = None if total else "{desc}: {elapsed}"
    return tqdm(
        desc=title,
        total=total,
        unit=" points",
        delay=QUIET_SECONDS,
        disable=not show,
        leave=False,
        bar_format=layout,
    )


@contextmanager
def waiting(title: str) -> Iterator[Callable[[], None]]:
    """A function to call now and then, during work whose length is not known."""
    bars: list[Any] = []

    def tick() -> None:
        if not bars:
            # It has no progress to tell, so in a log it would only be noise.
            bars.append(bar(title, show=is_watched()))
        bars[0].update()

    try:
        yield tick
    finally:
        for own in bars:
            own.close()
