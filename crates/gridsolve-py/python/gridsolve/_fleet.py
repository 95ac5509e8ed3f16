"""Many robots that must not collide."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._files import File, scenarios
from ._grids import GridLike, walls
from ._numbers import job, seconds, trips, whole
from ._result import Result, counted, unless_stopped


@dataclass(eq=False)
class Schedule(Result):
    """A path for each robot, such that none collide.

    Attributes:
        paths: A robot's cell at each tick, up to its last arrival at its goal, where it stays.
        sum_of_costs: The sum of the ticks of those arrivals.
        makespan: The latest of them.
        lower_bound: No schedule has a smaller sum of costs.
        optimal: Whether it is proven that this one has the least.
    """

    paths: list[NDArray[np.int64]] = field(repr=False)
    sum_of_costs: int
    makespan: int
    lower_bound: int
    optimal: bool

    def _caption(self) -> str:
        robots = counted(len(self.paths), "robot")
        return f"Sum of costs {self.sum_of_costs}: {robots} in {counted(self.makespan, 'tick')}"


def fleet(
    *,
    solid: GridLike,
    starts: ArrayLike | None = None,
    goals: ArrayLike | None = None,
    scen: File | None = None,
    first: int | None = None,
    improve: float | None = None,
    optimal: bool = False,
    timeout: float | None = None,
    max_states: int | None = None,
    max_memory: int | str | None = None,
) -> Schedule:
    """Plans for robots of one cell each, which never share a cell or swap cells.

    In each tick a robot waits or steps to an edge neighbour. Without `improve` or `optimal`, the
    plan is the first that is found, and the same on every run.

    Args:
        solid: A grid that is non-zero at the walls.
        starts: An open cell for each robot, all different.
        goals: Likewise.
        scen: Instead, a Moving AI file of starts and goals.
        first: Take only the first so many robots.
        improve: Then spend up to so many seconds lowering the sum of costs. A limit that is met
            meanwhile gives the best plan so far.
        optimal: Find a plan that is proven to have the least sum of costs.

    Raises:
        Unsolvable: With the reason `"walled_off"` or `"search"`.
        Stopped: Under `optimal`, its `best` is the plan in hand, if there is one.
    """
    if improve is not None and optimal:
        raise ValueError("improve and optimal exclude each other")
    floor = walls(solid)
    if scen is not None and starts is None and goals is None:
        starts, goals = scenarios(scen, floor.values.shape[-2:])
    elif scen is not None or starts is None or goals is None:
        raise TypeError("a fleet takes either starts= and goals=, or scen=")
    start_rows, goal_rows = trips(starts, goals)
    robots = None if first is None else whole("first", first, least=1, most=len(start_rows))
    options: _native.FleetOptions = {
        "starts": start_rows[:robots].tolist(),
        "goals": goal_rows[:robots].tolist(),
        "improve": None if improve is None else seconds("improve", improve),
        "optimal": bool(optimal),
    }
    found = _native.fleet(floor.map(), options, job(timeout, max_states, max_memory))
    schedule = Schedule(
        paths=found["paths"],
        sum_of_costs=found["sum_of_costs"],
        makespan=found["makespan"],
        lower_bound=found["lower_bound"],
        optimal=found["optimal"],
    )
    return unless_stopped(schedule._drawn_by(found["drawing"].svg), found["stop"])
