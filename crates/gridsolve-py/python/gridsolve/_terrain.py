"""Paths for one cell."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._files import GridName
from ._grids import Grid, GridLike, grid_of, refuse_off_squares, walls
from ._numbers import cell_rows, job, numeric, plain, real, refuse_doubtful_cells, trips
from ._result import Result, counted

Cell: TypeAlias = Sequence[int] | NDArray[Any]

LEAST_COST = 1e-6
GREATEST_COST = 1e9


@dataclass(eq=False)
class Path(Result):
    """A cheapest way. Its picture shows it on the terrain as that is now.

    Attributes:
        cells: A row for each cell, from the start to the end.
        cost: The sum of the costs of the cells that it steps onto, times √2 for a diagonal step.
        reached: Whether it ends on a goal, as it does unless `nearest` was set.
    """

    cells: NDArray[np.int64]
    cost: float
    reached: bool

    def _caption(self) -> str:
        return f"Cost {self.cost:g}, in {counted(len(self.cells) - 1, 'step')}"


@dataclass(eq=False)
class Picture(Result):
    """A picture alone."""

    caption: str

    def _caption(self) -> str:
        return self.caption


class Terrain:
    """A map to find paths on. Make it once, then query and change it, from any threads.

    Args:
        solid: A grid that is non-zero at the walls. Every other cell costs 1.
        costs: Instead, the cost of stepping onto each cell, from 1e-6 to 1e9, which is kept to
            seven digits. A cell is solid where that is 0, negative, infinite, NaN or masked.
        diagonal: Also step to corner neighbours, if both cells beside the step are open.
        cut_corners: The same, but one of those two is enough.
        grid: The shape of the cells, such as `"hex"`.
    """

    def __init__(
        self,
        *,
        solid: GridLike | None = None,
        costs: GridLike | None = None,
        diagonal: bool = False,
        cut_corners: bool = False,
        grid: GridName | None = None,
    ) -> None:
        if solid is not None and costs is None:
            cells = walls(solid, grid)
            weights = plain(cells.values == 0, np.float32)
        elif costs is not None and solid is None:
            cells = grid_of("costs", costs, grid, content="weights", marks=True)
            weights = _weights(cells.values)
        else:
            raise TypeError("a terrain takes either solid= or costs=")
        refuse_off_squares(cells.name, diagonal=diagonal, cut_corners=cut_corners)
        self._shape: tuple[int, ...] = weights.shape
        self._grid = cells.name
        self._diagonal = bool(diagonal)
        self._cut_corners = bool(cut_corners)
        self._native = _native.Terrain(weights, self._grid, self._diagonal, self._cut_corners)
        # Asking the system takes longer than finding a path.
        self._memory_cap = _native.default_memory_cap()
        self._default_job = _native.Job(None, None, self._memory_cap)

    @property
    def shape(self) -> tuple[int, ...]:
        """That of the array which it was made of."""
        return self._shape

    def path(
        self,
        start: Cell,
        goal: Cell | Sequence[Cell],
        *,
        nearest: bool = False,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | str | None = None,
    ) -> Path:
        """Finds the cheapest path from an open cell to a goal.

        Args:
            start: An open cell.
            goal: One cell, or several, of which the cheapest to reach is taken.
            nearest: If no goal can be reached, go to the reachable cell that is nearest to one.

        Raises:
            Unsolvable: With the reason `"goal_blocked"` or `"walled_off"`.
        """
        if len(goal) == 0:
            raise ValueError("there is no goal")
        refuse_doubtful_cells("goal", goal)
        # NumPy would take longer over two numbers than the search does.
        goals: Any = goal if hasattr(goal[0], "__len__") else (goal,)
        limits = self._job(timeout, max_states, max_memory)
        cells, cost, reached = self._native.path(start, goals, bool(nearest), limits)
        return Path(cells, cost, reached)._drawn_by(partial(self._svg, None, cells, goals))

    def costs(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | str | None = None,
    ) -> NDArray[np.float64]:
        """The least cost from each start to its goal, found on all cores.

        It is infinite where there is no path, or an end is solid.
        """
        return self._native.costs(*trips(starts, goals), self._job(timeout, max_states, max_memory))

    def field(
        self,
        goals: ArrayLike,
        *,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | str | None = None,
    ) -> NDArray[np.float64]:
        """The least cost from every cell to any of the goals; infinite where there is no path."""
        limits = self._job(timeout, max_states, max_memory)
        return self._native.field(cell_rows("goals", goals), limits)

    def picture(self, field: ArrayLike) -> Picture:
        """The map shaded by a `field`. It shows in a notebook, and has `svg()`."""
        costs = plain(numeric("field", field), np.float64)
        if costs.shape != self._shape:
            raise ValueError(f"the field has the shape {costs.shape}, not {self._shape}")
        return Picture("The cost from each cell")._drawn_by(partial(self._svg, costs, (), ()))

    def __getitem__(self, cell: Cell) -> float | None:
        """The cost of stepping onto a cell, or `None` if it is solid."""
        return self._native.weight(cell)

    def __setitem__(self, cell: Cell, cost: float | None) -> None:
        """Gives one cell a cost, or with `None` makes it solid. Nothing is rebuilt.

        It waits for the searches that other threads are running.
        """
        if any(np.ndim(axis) > 0 or isinstance(axis, slice) for axis in cell):
            raise TypeError("cells are changed one at a time; loop over np.argwhere(mask)")
        if cost is not None:
            cost = real("a cell's cost", cost)
            if _is_out_of_range(cost):
                raise ValueError(_out_of_range(cost))
        self._native.set(cell, cost)

    def __repr__(self) -> str:
        return f"<Terrain of shape {self._shape} on the grid {self._grid!r}>"

    def _repr_svg_(self) -> str:
        return self._svg(None, (), (), "Terrain")

    def __reduce__(self) -> tuple[Any, ...]:
        rebuild = partial(
            Terrain,
            costs=self._native.weights(),
            diagonal=self._diagonal,
            cut_corners=self._cut_corners,
            grid=self._grid,
        )
        return rebuild, ()

    def _job(
        self, timeout: float | None, max_states: int | None, max_memory: int | str | None
    ) -> _native.Job:
        if timeout is None and max_states is None and max_memory is None:
            return self._default_job
        return job(timeout, max_states, self._memory_cap if max_memory is None else max_memory)

    def _svg(
        self,
        shades: NDArray[np.float64] | None,
        path: Sequence[Cell] | NDArray[Any],
        goals: Sequence[Cell],
        caption: str,
    ) -> str:
        weights = self._native.weights()
        solid = Grid(np.isinf(weights), self._grid).map()
        return _native.draw(solid, weights if shades is None else shades, path, goals, caption)


def _weights(costs: NDArray[Any]) -> NDArray[np.float32]:
    if costs.dtype == bool:
        raise TypeError("costs must hold numbers; walls are passed as solid=")
    floats = costs.astype(np.promote_types(costs.dtype, np.float32), copy=False)
    is_refused = _is_out_of_range(floats)
    if is_refused.any():
        cell = tuple(np.argwhere(is_refused)[0].tolist())
        raise ValueError(f"at {cell}: {_out_of_range(float(floats[cell]))}")
    # Only a cost that is far below 0 can overflow, and it stays solid.
    with np.errstate(over="ignore"):
        return plain(floats, np.float32)


def _is_out_of_range(costs: Any) -> Any:
    """For a number, or for each in an array."""
    # As a float32, the least cost is a little less.
    is_too_small = (costs > 0) & (costs < LEAST_COST * (1 - 1e-7))
    is_too_large = (costs > GREATEST_COST) & (costs < np.inf)
    return is_too_small | is_too_large


def _out_of_range(cost: float) -> str:
    return f"a cost is from {LEAST_COST:g} to {GREATEST_COST:g}, not {cost:g}"
