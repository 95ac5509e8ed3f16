"""A body that slides and turns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._grids import Grid, GridLike, grid_of, refuse_coordinates, walls
from ._numbers import job, point
from ._result import Result, counted


@dataclass(eq=False)
class Route(Result):
    """A route of the fewest moves.

    Attributes:
        steps: The number of moves.
        engine: The engine that answered.
        moves: Each is such as `{"slide": "down"}` or `{"turn": "clockwise", "pivot": (1, 1)}`.
        poses: The body's cells at the start and after each move, of shape `(steps + 1, area, 2)`.
            It is `None` under `no_poses`.
    """

    steps: int
    engine: str
    moves: list[dict[str, Any]] = field(repr=False)
    poses: NDArray[np.int64] | None = field(repr=False)

    def _caption(self) -> str:
        return counted(self.steps, "step")


def route(
    *,
    solid: GridLike,
    body: str | ArrayLike | None = None,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    no_turns: bool = False,
    engine: Literal["auto", "bfs", "astar", "wavefront"] = "auto",
    no_poses: bool = False,
    timeout: float | None = None,
    max_states: int | None = None,
    max_memory: int | str | None = None,
) -> Route:
    """Finds the fewest slides and quarter turns that bring any cell of a body onto the goal.

    In a file, cells marked `S` give the body and the start, and `G` the goal. Keywords come first.

    Args:
        solid: A grid that is non-zero at the walls.
        body: The body as it starts, within 16×16: rows joined by `/`, as in `"##/#."`, or an array
            that is non-zero on it. The default is `"##"`.
        start: The top left corner of the body's bounding box; by default `(0, 0)`.
        goal: By default the bottom right cell.
        no_turns: Slides only.
        engine: All find the same number of steps.
        no_poses: Leave `poses` out.

    Raises:
        Unsolvable: With the reason `"goal_blocked"`, `"walled_off"` or `"no_room"`.
    """
    floor = walls(solid)
    if floor.sheet is not None and floor.sheet.names_an_end and (start is None or goal is None):
        raise ValueError("a start or a goal is named beside the grid; give both start= and goal=")
    marked_body = _marks(floor, "starts")
    if start is None:
        start = marked_body.min(axis=0) if len(marked_body) else (0, 0)
    if goal is None:
        goal = _marked_goal(floor)
    options: _native.RouteOptions = {
        "start": point("start", start),
        "goal": None if goal is None else point("goal", goal),
        "turns": not no_turns,
        "engine": engine,
        "poses": not no_poses,
    }
    shape = grid_of("body", _body(body, marked_body))
    found = _native.route(floor.map(), shape.map(), options, job(timeout, max_states, max_memory))
    steps = len(found["moves"])
    poses = None if found["poses"] is None else found["poses"].reshape(steps + 1, -1, 2)
    return Route(steps, found["engine"], found["moves"], poses)._drawn_by(found["drawing"].svg)


def _marks(floor: Grid, kind: Literal["starts", "goals"]) -> NDArray[np.int64]:
    if floor.sheet is None:
        return np.empty((0, 2), np.int64)
    return floor.sheet.starts if kind == "starts" else floor.sheet.goals


def _marked_goal(floor: Grid) -> ArrayLike | None:
    goals = _marks(floor, "goals")
    if len(goals) > 1:
        raise ValueError(f"{len(goals)} goals are marked, and a route has one; goal= picks it")
    return goals[0] if len(goals) else None


def _body(body: str | ArrayLike | None, marked: NDArray[np.int64]) -> ArrayLike:
    if isinstance(body, str):
        return _native.parse_shape(body)
    if body is not None:
        refuse_coordinates("body", body)
        return body
    if len(marked) == 0:
        return [[True, True]]
    offsets = marked - marked.min(axis=0)
    shape = np.zeros(offsets.max(axis=0) + 1, bool)
    shape[tuple(offsets.T)] = True
    return shape
