"""How fast does this transformer run on this machine, and why not faster?

>>> import ridgesim
>>> result = ridgesim.run("dgx-h100", "llama-3.1-70b", {"job.batch": 32})
>>> table = ridgesim.sweep("dgx-h100", "llama-3.1-70b", {"chip.memory.stacks": [4, 6]})

`ridgesim.plots` draws these, and `ridgesim.report` writes them as a page. Both load on first use.
"""

import importlib
from types import ModuleType

from ._core import InputError, StoreError
from ._core import version as _version
from ._settings import SimulationWarning
from .database import Database, open_database
from .deployments import Deployments, deploy
from .descriptions import Machine, Workload, presets
from .designs import design
from .exploring import explore
from .measurements import calibrate, measure, validate
from .profiles import Diagnosis, explain
from .results import Comparison, Kernel, Record, Result
from .studies import compare, kernel, run, scale, search
from .sweeps import sweep

__version__ = _version()
__all__ = [
    "Comparison",
    "Database",
    "Deployments",
    "Diagnosis",
    "InputError",
    "Kernel",
    "Machine",
    "Record",
    "Result",
    "SimulationWarning",
    "StoreError",
    "Workload",
    "calibrate",
    "compare",
    "deploy",
    "design",
    "explain",
    "explore",
    "kernel",
    "measure",
    "open_database",
    "presets",
    "run",
    "scale",
    "search",
    "sweep",
    "validate",
]


def __getattr__(name: str) -> ModuleType:
    if name in ("plots", "report"):
        return importlib.import_module(f".{name}", __name__)
    raise AttributeError(f"module 'ridgesim' has no attribute '{name}'")
