"""What runs when."""

import altair as alt

from ..results import Result
from ._bars import ROW
from ._style import (
    BLUE,
    GREEN,
    ORANGE,
    PALETTE,
    Chart,
    caveat_of,
    chart,
    colours,
    finished,
    measure,
)


def timeline(result: Result, most: int = 6000) -> Chart:
    """The pipeline's stages, a server's engines, a batch's phases or a graph's streams over time.

    Past `most` spans, only the start is drawn.
    """
    spans = result.timeline
    stages = spans[spans["group"].str.startswith("stage ") & (spans["track"] == "compute")]
    if stages.empty:
        known_group = spans["group"].isin(["serving", "batch"])
        spans = spans[known_group] if known_group.any() else spans
    else:
        spans = stages.assign(track=stages["group"])
    spans = spans.sort_values("start_s", kind="stable")
    tracks = sorted(set(spans["track"]), key=lambda name: (len(name), name))[:64]
    spans = spans[spans["track"].isin(tracks)]
    whole = len(spans) <= most
    spans = spans.head(most)
    scale, title = measure("time_s", spans["start_s"] + spans["duration_s"])
    rows = [
        {
            "track": span["track"],
            "start": span["start_s"] / scale,
            "end": (span["start_s"] + span["duration_s"]) / scale,
            "task": span["name"].replace(",", " ").split()[0],
        }
        for span in spans.to_dict("records")
    ]
    if len({row["task"] for row in rows}) > len(PALETTE):
        # Too many to tell apart by colour, so each takes a row of its own.
        rows = [{**row, "track": row["task"], "task": row["track"]} for row in rows]
        tracks = list(dict.fromkeys(row["track"] for row in rows))
    tasks = list(dict.fromkeys(row["task"] for row in rows))
    known = {
        "forward": BLUE,
        "backward": ORANGE,
        "weights": GREEN,
        "prefill": BLUE,
        "decode": ORANGE,
    }
    named = {
        task: known.get(task, PALETTE[(index + 2) % len(PALETTE)])
        for index, task in enumerate(tasks)
    }
    drawn = (
        chart(rows)
        .mark_bar()
        .encode(
            x=alt.X(
                "start:Q", title=title, scale=alt.Scale(nice=False), axis=alt.Axis(tickCount=8)
            ),
            x2="end:Q",
            y=alt.Y("track:N", sort=tracks, title=None),
            color=colours("task", named, tasks),
        )
    )
    return finished(
        drawn,
        f"Timeline{'' if whole else ', from the start'} (gaps are waits)",
        max(40, min(ROW, 900 // len(tracks)) * len(tracks)),
        caveat_of(result),
    )
