"""Connected components."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._files import Content, GridName
from ._grids import Grid, GridLike, grid_of, refuse_off_squares
from ._numbers import plain, whole
from ._result import Result, counted


class Labelling(Result, tuple[NDArray[np.int32], int]):
    """The pair `(labels, count)`."""

    def _caption(self) -> str:
        return counted(self[1], "region")


class RegionTable(Result, dict[str, NDArray[Any]]):
    """A dict of columns, each with a number for every region."""

    def _caption(self) -> str:
        return counted(len(self["area"]), "region")


def label(
    image: GridLike,
    diagonal: bool = False,
    *,
    open: bool = False,
    labels: bool = False,
    wrap: bool = False,
    min_area: int = 1,
    grid: GridName | None = None,
) -> Labelling:
    """Numbers the regions of non-zero cells from 1 in reading order, like `scipy.ndimage.label`.

    Args:
        image: A grid of two or three dimensions.
        diagonal: Join cells that share only a corner too: 8 neighbours, or 26 in a volume.
        open: Take the cells that are 0 instead.
        labels: A region is neighbours of one whole number other than 0.
        wrap: Make opposite edges neighbours. Only on squares.
        min_area: Leave out regions of fewer cells.
        grid: The shape of the cells, such as `"hex"`.

    Returns:
        An array of the image's shape, which is 0 outside the regions, and the number of regions.
    """
    cells = _cells(image, grid, open=open, labels=labels)
    found = _find(cells, diagonal=diagonal, open=open, labels=labels, wrap=wrap, min_area=min_area)
    return Labelling((found.labels().view(np.int32), found.count()))._drawn_by(found.svg)


def regions(
    image: GridLike,
    diagonal: bool = False,
    *,
    open: bool = False,
    labels: bool = False,
    wrap: bool = False,
    min_area: int = 1,
    grid: GridName | None = None,
) -> RegionTable:
    """Measures the regions that `label` finds with the same arguments. Row 0 is label 1.

    Returns:
        The columns `area`, `top`, `left`, `height`, `width`, `centroid_row`, `centroid_col` and
        `perimeter`, which counts the edges or faces of cells. Squares add `sides` and `holes`,
        cubes add `layer`, `depth` and `centroid_layer`, and `labels=True` adds `value`.
    """
    cells = _cells(image, grid, open=open, labels=labels)
    found = _find(cells, diagonal=diagonal, open=open, labels=labels, wrap=wrap, min_area=min_area)
    table = RegionTable(found.columns())
    if labels:
        value_of_label = np.zeros(found.count() + 1, cells.values.dtype.newbyteorder("="))
        value_of_label[found.labels()] = cells.values
        table["value"] = value_of_label[1:]
    return table._drawn_by(found.svg)


def _cells(image: GridLike, grid: GridName | None, *, open: bool, labels: bool) -> Grid:
    """A cell that is masked is in no region."""
    content: Content = "labels" if labels else "mask"
    return grid_of("image", image, grid, content=content, masked=1 if open else 0)


def _find(
    cells: Grid, *, diagonal: bool, open: bool, labels: bool, wrap: bool, min_area: int
) -> _native.Regions:
    # Other libraries take a structure or a connectivity here, and there 1 means no diagonals.
    if not isinstance(diagonal, bool | np.bool_):
        raise TypeError(f"diagonal is True or False, not {type(diagonal).__name__}")
    if open and labels:
        raise ValueError("open and labels exclude each other")
    refuse_off_squares(cells.name, wrap=wrap, diagonal=diagonal and cells.name != "cube")
    options: _native.RegionOptions = {
        "open": bool(open),
        "diagonal": bool(diagonal),
        "wrap": bool(wrap),
        "min_area": whole("min_area", min_area),
    }
    return _native.Regions(cells.map(), _whole_numbers(cells.values) if labels else None, options)


def _whole_numbers(values: NDArray[Any]) -> NDArray[np.int64]:
    with np.errstate(invalid="ignore"):
        numbers = plain(values, np.int64)
    if values.dtype.kind == "f" and not np.array_equal(numbers, values):
        raise ValueError("with labels=True, the image must hold whole numbers")
    return numbers
