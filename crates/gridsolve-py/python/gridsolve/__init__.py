"""Regions, paths, tilings and robots on NumPy arrays.

A grid is any array-like of numbers or booleans, a file, or what `read` returns. It is never
changed. A cell is `(row, col)`, or `(layer, row, col)` in three dimensions, counted from 0.

Every search takes three limits, lets other threads run, and ends on Ctrl-C:

- `timeout`, in seconds;
- `max_states`, the states that it may expand;
- `max_memory`, in bytes or as a size such as `"500M"`. The default is most of what is free.

A search raises `Unsolvable` only with a proof, and `Stopped` at a limit. Bad input raises
`ValueError` or `TypeError`.
"""

from . import _native
from ._drive import Trajectory, drive
from ._errors import NoSolution, Stopped, Unsolvable
from ._files import Sheet, read, scenarios
from ._fill import Filling, Fit, fill
from ._fleet import Schedule, fleet
from ._regions import Labelling, RegionTable, label, regions
from ._route import Route, route
from ._terrain import Path, Terrain
from ._tile import Placement, Tiling, Tilings, count_tilings, tile, tilings

__version__ = _native.VERSION

__all__ = [
    "Filling",
    "Fit",
    "Labelling",
    "NoSolution",
    "Path",
    "Placement",
    "RegionTable",
    "Route",
    "Schedule",
    "Sheet",
    "Stopped",
    "Terrain",
    "Tiling",
    "Tilings",
    "Trajectory",
    "Unsolvable",
    "count_tilings",
    "drive",
    "fill",
    "fleet",
    "label",
    "read",
    "regions",
    "route",
    "scenarios",
    "tile",
    "tilings",
]
