"""One way in for a grid, whether it is an array, a file or a sheet."""

import os
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._files import Content, File, GridName, Sheet, read_one
from ._numbers import numeric, plain

GridLike: TypeAlias = ArrayLike | File | Sheet


@dataclass(frozen=True)
class Grid:
    """Numbers in two or three dimensions, which are only to be read."""

    values: NDArray[Any]
    name: GridName
    sheet: Sheet | None = None

    def map(self) -> _native.Map:
        """Solid where a value is not 0."""
        values = self.values
        is_solid = values if values.dtype.itemsize == 1 else values != 0
        return _native.Map(plain(is_solid.view(np.uint8), np.uint8), self.name)


def grid_of(
    name: str,
    source: GridLike,
    grid: GridName | None = None,
    *,
    content: Content = "mask",
    marks: bool = False,
    masked: int = 0,
) -> Grid:
    """The grid of the argument `name`. The hidden cells of a masked array become `masked`."""
    if isinstance(source, str | os.PathLike):
        source = read_one(source, content, grid, marks=marks)
    if isinstance(source, Sheet):
        if source.content != content:
            raise ValueError(f"{name} was read as {source.content}, and is needed as {content}")
        return Grid(numeric(name, source.cells), sheet_grid(name, source, grid), source)
    values = numeric(name, source)
    parts: Any = source if isinstance(source, list | tuple) else [source]
    if any(isinstance(part, np.ma.MaskedArray) for part in parts):
        is_hidden = np.array([np.ma.getmaskarray(part) for part in parts]).reshape(values.shape)
        values = np.where(is_hidden, values.dtype.type(masked), values)
    if values.shape == (0,):
        values = values.reshape(0, 0)
    return Grid(values, array_grid(name, values, grid))


def array_grid(name: str, values: NDArray[Any], grid: GridName | None) -> GridName:
    """The grid that was asked for, or else squares or cubes."""
    if values.ndim not in (2, 3):
        raise ValueError(f"{name} must have 2 or 3 dimensions, not {values.ndim}")
    if grid is not None:
        return grid
    return "cube" if values.ndim == 3 else "square"


def sheet_grid(name: str, sheet: Sheet, grid: GridName | None) -> GridName:
    """A file says how its hexagons lie, so a plain `"hex"` agrees with any layout."""
    if grid is None or grid == sheet.grid or (grid == "hex" and sheet.grid.startswith("hex")):
        return sheet.grid
    raise ValueError(f"{name} is on the grid {sheet.grid!r}, not {grid!r}")


def walls(source: GridLike, grid: GridName | None = None) -> Grid:
    """The grid of the keyword `solid`. A cell that is masked is not known to be open."""
    return grid_of("solid", source, grid, marks=True, masked=1)


def refuse_coordinates(name: str, shape: GridLike, grid: GridName = "square") -> None:
    """Refuses a shape that is more likely a list of its cells than a picture of them."""
    if not isinstance(shape, list | np.ndarray):
        return
    rows = numeric(name, shape)
    axes = 3 if grid == "cube" else 2
    if rows.ndim != 2 or rows.shape[1] != axes or rows.dtype.kind not in "iu" or len(rows) < 2:
        return
    if len(np.unique(rows, axis=0)) < len(rows):
        return
    has_many_values = len(np.unique(rows)) > 2
    begins_at_origin = axes == 2 and not rows[0].any()
    if has_many_values or begins_at_origin or isinstance(shape[0], tuple):
        raise ValueError(
            f"{name} looks like coordinates; draw it as in '##/#.', or as an array of booleans"
        )


def refuse_off_squares(grid: GridName, **keywords: bool) -> None:
    """Refuses those of these keywords that are set, unless the cells are squares."""
    for keyword, is_set in keywords.items():
        if is_set and grid != "square":
            raise ValueError(f"{keyword} has no meaning on the grid {grid!r}")
