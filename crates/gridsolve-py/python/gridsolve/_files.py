"""Grids and scenarios from files."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._numbers import whole

File: TypeAlias = str | os.PathLike[str]
Content: TypeAlias = Literal["mask", "weights", "labels", "letters"]
Values: TypeAlias = str | int | Iterable[str | int]
GridName: TypeAlias = Literal[
    "square", "cube", "hex", "hex-even-rows", "hex-odd-columns", "hex-even-columns"
]


@dataclass(eq=False)
class Sheet:
    """The grid of a file. It serves wherever an array does, and brings the rest with it.

    Attributes:
        cells: True where a cell is solid; or its weight, its label or its letter.
        content: Which of those the cells are.
        grid: The shape of the cells, as the keyword `grid` names it.
        title: The words above the grid.
        starts: The cells marked `S`, a row for each.
        goals: The cells marked `G` or `E`.
        notes: What was skipped as no part of the grid.
        names_an_end: Whether a start or a goal is written beside the grid, where it is not read.
        unknown: Of a ROS map, true where the scan saw nothing.
        resolution: Of a ROS map, the side of a cell in metres.
        origin: Of a ROS map, the x and y of its bottom left corner.
        yaw: Of a ROS map, how far it is turned about that corner, in radians.
    """

    cells: NDArray[Any]
    content: Content
    grid: GridName
    title: str
    starts: NDArray[np.int64]
    goals: NDArray[np.int64]
    notes: list[str]
    names_an_end: bool
    unknown: NDArray[np.bool_] | None = field(default=None, repr=False)
    resolution: float | None = None
    origin: tuple[float, float] = (0.0, 0.0)
    yaw: float = 0.0

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.cells, dtype) if copy else np.asarray(self.cells, dtype)


def read(
    file: File,
    *,
    weights: bool = False,
    labels: bool = False,
    letters: bool = False,
    grid: GridName | None = None,
    solid: Values | None = None,
    floor: Values | None = None,
    form: Literal["chars", "fields", "spaced"] | None = None,
    skip: int | None = None,
    threshold: int | None = None,
    layer: str | None = None,
    unknown: Literal["solid", "open"] = "solid",
) -> Sheet:
    """Reads the only grid of a text, a picture, a `.npy` array, a Tiled map or a ROS map.

    The other functions take a file's name themselves. This is for a file that needs a keyword.

    Args:
        file: Its content tells its kind.
        weights: Read each cell as the cost of stepping onto it.
        labels: Read each cell as a whole number.
        letters: Read a drawing in letters, for `tile`.
        grid: The shape of the cells, if the file does not say.
        solid: The values that are solid, as in `[1, 2]` or `"3-17,40"`. Any other is open.
        floor: The values that are open. Any other is solid.
        form: How a row of text is split into cells.
        skip: Drop this many lines, and take no other for a title or a header.
        threshold: A pixel that is darker than this, from 0 to 255, is solid.
        layer: The tile layer of a Tiled map.
        unknown: What the unknown cells of a ROS map are.

    Raises:
        ValueError: If the file cannot be read, or could be two different grids.
    """
    asked: dict[Content, bool] = {"weights": weights, "labels": labels, "letters": letters}
    contents = [content for content, is_asked in asked.items() if is_asked]
    if len(contents) > 1:
        raise ValueError(f"{' and '.join(contents)} exclude each other")
    if solid is not None and floor is not None:
        raise ValueError("solid and floor exclude each other")
    if unknown not in ("solid", "open"):
        raise ValueError(f"unknown is 'solid' or 'open', not {unknown!r}")
    options = _default_options(contents[0] if contents else "mask", grid)
    options["solid"] = _listed(solid)
    options["floor"] = _listed(floor)
    options["form"] = form
    options["skip"] = None if skip is None else whole("skip", skip)
    options["threshold"] = None if threshold is None else whole("threshold", threshold, most=255)
    options["layer"] = layer
    options["unknown_is_open"] = unknown == "open"
    return _sheets(file, options)[0]


def read_one(file: File, content: Content, grid: GridName | None, *, marks: bool) -> Sheet:
    """The only grid of a file. Without `marks`, an `S` or a `G` in it is refused."""
    options = _default_options(content, grid)
    options["marks"] = marks
    return _sheets(file, options)[0]


def read_all(file: File, content: Content, grid: GridName) -> list[Sheet]:
    """Every grid of a file."""
    options = _default_options(content, grid)
    options["marks"] = False
    options["many"] = True
    return _sheets(file, options)


def scenarios(file: File, shape: tuple[int, ...]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The starts and the goals of a Moving AI `.scen` file, for a map of this shape."""
    height, width = (whole("a side of the shape", side) for side in shape)
    return _native.read_scenarios(_never_stdin(file), height, width)


def _default_options(content: Content, grid: GridName | None) -> _native.ReadOptions:
    return {
        "content": content,
        "grid": grid,
        "solid": None,
        "floor": None,
        "form": None,
        "skip": None,
        "threshold": None,
        "layer": None,
        "unknown_is_open": False,
        "marks": content in ("mask", "weights"),
        "many": False,
    }


def _never_stdin(file: File) -> File:
    """To the library, a bare `-` is standard input."""
    return "./-" if os.fspath(file) == "-" else file


def _listed(values: Values | None) -> str | None:
    if values is None or isinstance(values, str):
        return values
    if isinstance(values, Iterable):
        return ",".join(str(value) for value in values)
    return str(values)


def _sheets(file: File, options: _native.ReadOptions) -> list[Sheet]:
    found = _native.read(_never_stdin(file), options)
    content = options["content"]
    sheets = []
    for grid in found["grids"]:
        sheet = Sheet(
            cells=grid["cells"].view("U1") if content == "letters" else grid["cells"],
            content=content,
            grid=grid["grid"],
            title=grid["title"],
            starts=grid["starts"],
            goals=grid["goals"],
            notes=found["notes"],
            names_an_end=found["names_an_end"],
        )
        if (scan := found["scan"]) is not None:
            sheet.unknown = scan["unknown"]
            sheet.resolution = scan["resolution"]
            sheet.origin = scan["origin"]
            sheet.yaw = scan["yaw"]
        sheets.append(sheet)
    return sheets
