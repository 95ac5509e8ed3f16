"""A wheeled robot, in metres."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._files import File, Sheet, read
from ._grids import Grid, GridLike, walls
from ._numbers import job, numeric, point, real
from ._result import Result, counted, unless_stopped

# In radians. A map that is turned by more cannot be driven on along its own axes.
GREATEST_YAW = 0.001


@dataclass(eq=False)
class Trajectory(Result):
    """A route in the map's frame.

    Attributes:
        waypoints: Rows of `(x, y, degrees)`: the start, then the pose after each straight run, turn
            or arc. A turn or an arc covers less than 180°.
        cost: That of the driving and turning, as a length.
        length: The distance driven.
    """

    waypoints: NDArray[np.float64]
    cost: float
    length: float

    def _caption(self) -> str:
        waypoints = counted(len(self.waypoints), "waypoint")
        return f"Cost {self.cost:.3f}, length {self.length:.3f}, {waypoints}"


@dataclass(frozen=True)
class _Frame:
    resolution: float
    origin: tuple[float, float]
    unit: str
    unknown: _native.Map | None = None


def drive(
    map: File | Sheet | None = None,
    *,
    solid: GridLike | None = None,
    start: ArrayLike,
    goal: ArrayLike,
    body: ArrayLike | None = None,
    radius: float | None = None,
    resolution: float | None = None,
    unknown: Literal["solid", "open"] = "solid",
    clearance: float = 0.0,
    keep_away: float = 0.0,
    turning_radius: float | None = None,
    turn_cost: float | None = None,
    reverse_cost: float = 2.0,
    no_reverse: bool = False,
    lattice: bool = False,
    timeout: float | None = None,
    max_states: int | None = None,
    max_memory: int | str | None = None,
) -> Trajectory:
    """Finds a cheap route, between exactly these poses, for a robot that drives along its heading.

    As in ROS, x runs to the right, y runs up, and headings count counterclockwise from x. The
    bottom left corner of the map is `(0, 0)`, unless a ROS map says otherwise.

    Args:
        map: The `.yaml` of a ROS map, or the file of any other grid.
        solid: Instead, a grid that is non-zero at the walls.
        start: `(x, y, degrees)`.
        goal: The same, or `(x, y)` for any heading.
        body: `(length, width)` of a rectangle that turns about its centre. Or the `(x, y)` corners
            of a polygon that turns about `(0, 0)`, with x ahead.
        radius: Instead, that of a disc.
        resolution: The side of a cell, if it is no ROS map. The default is 1.
        unknown: What the unknown cells in the file of a ROS map are.
        clearance: Add this to every side of the body.
        keep_away: Stay this much farther from walls where there is room. It closes no way.
        turning_radius: Steer along arcs of at least this radius, and never turn on the spot.
        turn_cost: The cost of turning 45° on the spot; by default half the body's length.
        reverse_cost: Driving backwards costs this many times the length.
        no_reverse: Never drive backwards.
        lattice: Keep to the centres of cells and eight headings, and prove the route cheapest.

    Raises:
        Unsolvable: With the reason `"goal_blocked"`, `"walled_off"` or `"no_room"`.
        Stopped: With the limit `"resolution"` if there is neither a route nor a proof. If a limit
            is met while a route is being improved, that route is its `best`.
    """
    floor = _floor(map, solid, unknown)
    frame = _frame(floor.sheet, resolution)
    start_pose = point("start", start)
    if len(start_pose) != 3:
        raise ValueError(f"start is (x, y, degrees), not {start!r}")
    goal_pose = point("goal", goal)
    if len(goal_pose) not in (2, 3):
        raise ValueError(f"goal is (x, y) or (x, y, degrees), not {goal!r}")
    options: _native.DriveOptions = {
        "body": _body(body, radius),
        "resolution": frame.resolution,
        "origin": frame.origin,
        "unit": frame.unit,
        "start": start_pose[:2],
        "start_heading": start_pose[2],
        "goal": goal_pose[:2],
        "goal_heading": goal_pose[2] if len(goal_pose) == 3 else None,
        "clearance": real("clearance", clearance),
        "keep_away": real("keep_away", keep_away),
        "turning_radius": _optional("turning_radius", turning_radius),
        "turn_cost": _optional("turn_cost", turn_cost),
        "reverse_cost": None if no_reverse else real("reverse_cost", reverse_cost),
        "lattice": bool(lattice),
    }
    found = _native.drive(floor.map(), frame.unknown, options, job(timeout, max_states, max_memory))
    trajectory = Trajectory(found["waypoints"], found["cost"], found["length"])
    return unless_stopped(trajectory._drawn_by(found["drawing"].svg), found["stop"])


def _optional(name: str, value: float | None) -> float | None:
    return None if value is None else real(name, value)


def _floor(
    map: File | Sheet | None, solid: GridLike | None, unknown: Literal["solid", "open"]
) -> Grid:
    source = solid if map is None else map
    if source is None or (map is not None and solid is not None):
        raise TypeError("drive takes either a file or solid=")
    if isinstance(source, str | os.PathLike):
        return walls(read(source, unknown=unknown))
    if map is not None and not isinstance(map, Sheet):
        raise TypeError("an array of walls is passed as solid=")
    if unknown != "solid":
        raise ValueError("unknown applies only to a file")
    return walls(source)


def _frame(sheet: Sheet | None, resolution: float | None) -> _Frame:
    if sheet is None or sheet.resolution is None:
        if resolution is None:
            return _Frame(1.0, (0.0, 0.0), "cells")
        return _Frame(real("resolution", resolution), (0.0, 0.0), "")
    if resolution is not None:
        raise ValueError("a ROS map gives the resolution, so resolution= may not")
    if abs(sheet.yaw) > GREATEST_YAW:
        raise ValueError(f"the origin of the map has a yaw of {sheet.yaw}, and only 0 is driven on")
    unknown = None if sheet.unknown is None else Grid(sheet.unknown, "square").map()
    return _Frame(sheet.resolution, sheet.origin, "m", unknown)


def _body(
    body: ArrayLike | None, radius: float | None
) -> float | tuple[float, float] | list[list[float]]:
    if body is None and radius is not None:
        return real("radius", radius)
    if body is None or radius is not None:
        raise TypeError("drive takes either body= or radius=")
    numbers = numeric("body", body).astype(float)
    if numbers.shape == (2,):
        return float(numbers[0]), float(numbers[1])
    if numbers.ndim == 2 and numbers.shape[1] == 2:
        corners: list[list[float]] = numbers.tolist()
        return corners
    raise ValueError(f"body is (length, width) or the (x, y) corners of a polygon, not {body!r}")
