"""Pictures of what `explain` returns."""

from .. import _core
from .._tables import shown
from ..profiles import Diagnosis
from ._bars import key_of, labelled_bars
from ._style import BLUE, ORANGE, Chart, measure


def activities(diagnosis: Diagnosis) -> Chart:
    """Where a step's time goes, with any simulated time under each measured one."""
    ladder = diagnosis.to_dict()["ladder"]
    sides = ["measured", "simulated"] if diagnosis.simulated else ["measured"]
    scale, title = measure("time_s", (own[f"{side}_s"] for own in ladder for side in sides))
    rows = [
        {
            "name": own["title"] if side == "measured" else f"{own['title']}, simulated",
            "end": own[f"{side}_s"] / scale,
            "text": shown("time_s", own[f"{side}_s"]),
            "kind": side,
        }
        for own in ladder
        for side in sides
    ]
    return labelled_bars(
        "Where a step's time goes" if diagnosis.steps else "Where the profile's time goes",
        {title: rows},
        key_of({"measured": BLUE, "simulated": ORANGE}, rows, shown=len(sides) > 1),
        f"A further {shown('time_s', diagnosis.hidden_network_s)} of communication was hidden.",
    ).chart()


def winnable(diagnosis: Diagnosis, top: int = 12) -> Chart:
    """The kernels that are furthest behind their predictions, each from predicted to measured."""
    kernels = [own for own in diagnosis.to_dict()["kernels"][:top] if own["winnable_s"] > 0]
    if not kernels:
        raise _core.InputError("no kernel is slower than its prediction, or none has a shape")
    scale, title = measure("time_s", (own["measured_s"] for own in kernels))
    rows = [
        {
            "name": f"{place}. {own['operator'].removeprefix('aten::')} {own['shape']}",
            "start": own["predicted_s"] / scale,
            "end": own["measured_s"] / scale,
            "text": f"{own['measured_s'] / own['predicted_s']:.2f} times",
        }
        for place, own in enumerate(kernels, 1)
    ]
    caveat = "Each bar runs from the predicted time to the measured one."
    return labelled_bars("The time that could be won", {title: rows}, None, caveat, 480).chart()
