"""Altair charts, which show in a notebook and which `save` writes as SVG, PNG or PDF."""

from ._style import save, to_svg
from .breakdowns import area, cost, energy, factors, memory, operators, sensitivity, waterfall
from .curves import accuracy, scaling, serving_curve
from .fronts import pareto
from .on_chip import noc
from .profiles import activities, winnable
from .rooflines import roofline
from .serving import frontier, latency, queue
from .sweeps import bars, heatmap, lines, overview
from .timelines import timeline

__all__ = [
    "accuracy",
    "activities",
    "area",
    "bars",
    "cost",
    "energy",
    "factors",
    "frontier",
    "heatmap",
    "latency",
    "lines",
    "memory",
    "noc",
    "operators",
    "overview",
    "pareto",
    "queue",
    "roofline",
    "save",
    "scaling",
    "sensitivity",
    "serving_curve",
    "timeline",
    "to_svg",
    "waterfall",
    "winnable",
]
