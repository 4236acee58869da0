"""Calibrates the area laws on the dies in arch/dies, and writes results/area.md.

Each die is also predicted with constants that were calibrated without it. The defaults in
sim/machine/silicon.hpp are calibrated on all the dies, and this fails if they are not.
"""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt
import yaml
from scipy.optimize import least_squares

ROOT = Path(__file__).resolve().parent.parent
Vector = npt.NDArray[np.float64]

# Assumed values. A calibration starts from them, and stays near them where the dies say little.
PRIORS = {
    "mac_factor": 3.0,
    "lane_factor": 3.0,
    "thread_transistors": 80e3,
    "tree_share": 0.04,
    "slice_transistors": 1e6,
    "track_um": 0.05,
    "host_mm2": 40.0,
}
PRIOR_WEIGHT = 0.1  # A factor of e from a prior counts as much as a die that is 10% off.

GROUPS = {
    "cores": ("tensor", "vector", "sram", "control"),
    "interconnect": ("noc",),
    "shared cache": ("cache",),
    "memory interfaces": ("memory_interface",),
    "links": ("links",),
}
# In mm2, from PrincetonUniversity/LLMCompass, with each interface's PHY and controller together.
SPLITS = {
    "ga100": dict(zip(GROUPS, (476, 76, 119, 90, 21), strict=True)),
    "aldebaran": dict(zip(GROUPS, (446, 33, 25, 124, 88), strict=True)),
}
PRESETS = {"ga100": "a100-sxm-80gb", "aldebaran": "mi210"}
# Of siliconanalysts.com and Epoch AI, second-hand.
COSTS = {"h100-sxm": 3320, "b200": 6400}


def show(name: str, *words: str) -> str:
    command = [ROOT / "build" / "ridgesim", "show", name, *words]
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True
    ).stdout


def areas(name: str, constants: dict[str, float]) -> Vector:
    """The whole area, and then that of each group."""
    keys = [f"chip.silicon.laws.{key}={value}" for key, value in constants.items()]
    parts = json.loads(show(name, "--json", *keys))["silicon"]["area_mm2"]
    groups = [sum(parts[part] for part in group) for group in GROUPS.values()]
    return np.array([sum(parts.values()), *groups])


@dataclass
class Die:
    """Area is all but linear in the constants, so a calibration needs only its slopes."""

    name: str
    published: float
    at_priors: Vector
    slopes: Vector

    @staticmethod
    def read(path: Path) -> "Die":
        base = areas(str(path), PRIORS)
        slopes = [
            (areas(str(path), PRIORS | {key: 1.25 * value}) - base) / 0.25
            for key, value in PRIORS.items()
        ]
        sheet = yaml.safe_load(show(str(path), "--yaml"))["chip"]["datasheet"]
        return Die(path.stem, sheet["area_mm2"], base, np.array(slopes))

    def at(self, ratios: Vector) -> Vector:
        return np.asarray(self.at_priors + (ratios - 1) @ self.slopes)

    def errors(self, ratios: Vector) -> list[float]:
        """Of the whole, and of each part in proportion to the root of its share."""
        whole, *groups = self.at(ratios)
        split = SPLITS.get(self.name, {}).values()
        return [np.log(whole / self.published)] + [
            np.log(own / known) * np.sqrt(known / self.published)
            for own, known in zip(groups, split, strict=False)
        ]


def calibrate(dies: list[Die]) -> Vector:
    """Each constant over its prior. Large errors count by their size, and not by its square."""

    def residuals(logs: Vector) -> Vector:
        errors = [error for die in dies for error in die.errors(np.exp(logs))]
        return np.array([*errors, *(PRIOR_WEIGHT * logs)])

    start = np.zeros(len(PRIORS))
    found = least_squares(residuals, start, loss="soft_l1", f_scale=0.05)
    return np.asarray(np.exp(found.x))


def table(*rows: tuple[object, ...]) -> str:
    lines = [rows[0], ("---",) * len(rows[0]), *rows[1:]]
    return "".join("| " + " | ".join(map(str, line)) + " |\n" for line in lines)


def off(value: float, known: float) -> str:
    return f"{value:,.0f} ({value / known - 1:+.0%})"


def page(dies: list[Die], ratios: Vector) -> str:
    left_out = {die.name: die.at(calibrate([d for d in dies if d is not die])) for die in dies}
    errors = [abs(left_out[die.name][0] / die.published - 1) for die in dies]
    shipped = [abs(die.at(ratios)[0] / die.published - 1) for die in dies]
    wholes = [
        (
            d.name,
            f"{d.published:,.0f}",
            off(left_out[d.name][0], d.published),
            off(d.at(ratios)[0], d.published),
        )
        for d in dies
    ]
    parts = [
        (name, group, known, off(left_out[name][index], known), off(preset[index], known))
        for name, split in SPLITS.items()
        for preset in [areas(PRESETS[name], {})]
        for index, (group, known) in enumerate(split.items(), 1)
    ]
    costs = [
        (chip, f"{known:,}", off(json.loads(show(chip, "--json"))["chip_cost_usd"], known))
        for chip, known in COSTS.items()
    ]
    return f"""# Area and cost against real chips

This page compares ridgesim's die areas and manufacturing costs with published figures, and
`./dev results` writes it. [Silicon](../docs/silicon.md) states the formulas, which it calls laws.

## Whole dies

"Left out" is a die's area in mm2, predicted with constants that were calibrated to the other dies.
Its mean error is {np.mean(errors):.1%}, against a target of 10%, and its median error is
{np.median(errors):.1%}. "Calibrated" uses the shipped constants, which were calibrated to all the
dies, and its mean error is {np.mean(shipped):.1%}. The files in `arch/dies` describe the dies and
mark what they assume. The form of the laws was chosen with these dies in view.

{table(("Die", "Published mm2", "Left out", "Calibrated"), *wholes)}
## Two dies by part

This table compares the areas of two dies' parts with those in PrincetonUniversity/LLMCompass. The
target is an error within 25% for the large parts. Only the left-out column is a test. The presets
(`a100-sxm-80gb` and `mi210`) are scaled to their published dies, and `mi210` takes the size of its
interfaces and its uncore from this same source.

{table(("Die", "Part", "Published mm2", "Left out", "Preset"), *parts)}
## Cost to make

The target is to come within 25% of analysts' estimates of the cost to make each chip
(siliconanalysts.com and Epoch AI, read second-hand). The package's prices and the bonding yield
were set with those estimates in view, so this is not an independent test.

{table(("Chip", "Analysts' dollars", "Modelled"), *costs)}"""


def main() -> None:
    dies = [Die.read(path) for path in sorted(ROOT.glob("arch/dies/*.yaml"))]
    ratios = calibrate(dies)
    (ROOT / "results" / "area.md").write_text(page(dies, ratios))
    defaults = yaml.safe_load(show(str(ROOT / "arch/dies/ga100.yaml"), "--yaml"))
    stale = [
        f"{key} = {prior * ratio:.3g}"
        for (key, prior), ratio in zip(PRIORS.items(), ratios, strict=True)
        if abs(float(defaults["chip"]["silicon"]["laws"][key]) / (prior * ratio) - 1) > 0.02
    ]
    if stale:
        sys.exit(f"area: put these in AreaLaws, in sim/machine/silicon.hpp: {', '.join(stale)}")


if __name__ == "__main__":
    main()
