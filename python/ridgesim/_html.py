"""The pieces of a report's page."""

from collections.abc import Iterable
from html import escape
from typing import Any

from . import plots
from ._tables import html_table


def figure(drawn: Any) -> str:
    return f"<figure>{plots.to_svg(drawn)}</figure>"


def section(title: str, rows: Iterable[Iterable[Any]], header: Iterable[str] = ()) -> str:
    return (
        f"{f'<h2>{escape(title)}</h2>' if title else ''}<div class='wide'>"
        f"{html_table(rows, header)}</div>"
    )


def notes(texts: Iterable[str]) -> str:
    return "".join(f"<p class='note'>{escape(note)}</p>" for note in texts if note)
