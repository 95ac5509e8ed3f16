"""The board and the pieces of a tiling, in the form that the native module takes."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._files import File, GridName, Sheet, read_all, read_one
from ._grids import GridLike, array_grid, grid_of, refuse_coordinates, sheet_grid
from ._numbers import plain, whole

Board: TypeAlias = Sequence[int] | File | Sheet
Pieces: TypeAlias = File | Iterable[GridLike] | Mapping[str, GridLike]
# The code point of each cell, and the grid that they are on.
Letters: TypeAlias = tuple[NDArray[np.uint32], GridName]
if TYPE_CHECKING:
    PieceSource: TypeAlias = _native.Set | _native.Shape | _native.SolidRegions | _native.Lettered

# Rows of cells joined by "/". A word such as "11" is more likely a mistyped name.
SHAPE = re.compile(r"(?=.*[#/])[#1Xx.0/]+")


@dataclass(frozen=True)
class Puzzle:
    """A puzzle that is ready to be asked."""

    native: _native.Puzzle
    # Whether each piece is used at most once, and has its place in the user's list for a name.
    is_numbered: bool


def pose(
    board: Board | None,
    pieces: Pieces | None,
    *,
    solid: GridLike | None,
    no_flip: bool,
    repeat: bool,
    use_all: bool,
    letters: bool,
    grid: GridName | None,
) -> Puzzle:
    """The puzzle of the arguments that `tile`, `tilings` and `count_tilings` share."""
    if repeat and use_all:
        raise ValueError("repeat and use_all exclude each other")
    if pieces is None:
        raise TypeError("pieces are needed; after solid=, give them as pieces=")
    codes, grid = _board(board, solid, letters, grid)
    if no_flip and grid == "cube":
        raise ValueError("no_flip has no meaning on cubes, which never flip")
    sources = _pieces(pieces, letters, grid)
    problem: _native.Problem = {
        "board": (codes, grid),
        "pieces": sources,
        "flip": not no_flip and grid != "cube",
        "repeat": bool(repeat),
        "use_all": bool(use_all),
    }
    is_list = not isinstance(pieces, Mapping) and all("shape" in source for source in sources)
    return Puzzle(_native.Puzzle(problem), is_numbered=is_list and not repeat and not letters)


def _board(
    board: Board | None, solid: GridLike | None, letters: bool, grid: GridName | None
) -> Letters:
    if solid is not None and board is None:
        return _drawing("solid", solid, letters, grid, masked=1)
    if board is None or solid is not None:
        raise TypeError("a board is either a shape such as (6, 10), a file, or solid=")
    if isinstance(board, str | os.PathLike | Sheet):
        return _drawing("board", board, letters, grid)
    if np.ndim(board) != 1:
        raise TypeError("a board is a shape such as (6, 10); an array of walls is passed as solid=")
    sides = tuple(
        whole("a side of the board", side, most=_native.MAX_TILED_CELLS) for side in board
    )
    _check_size("the board", sides)
    if len(sides) == 2 and grid == "cube":
        sides = (1, *sides)
    return _drawing("the board", np.zeros(sides, bool), False, grid)


def _check_size(name: str, sides: tuple[int, ...]) -> None:
    cells = math.prod(sides)
    if cells > _native.MAX_TILED_CELLS:
        raise ValueError(f"{name} has {cells} cells, and the most is {_native.MAX_TILED_CELLS}")


def _drawing(
    name: str, source: GridLike, letters: bool, grid: GridName | None, masked: int = 0
) -> Letters:
    """The code point of each cell: `.`, `#` or a letter."""
    if letters and isinstance(source, str | os.PathLike):
        source = read_one(source, "letters", grid, marks=False)
    if isinstance(source, Sheet) and source.content == "letters":
        if not letters:
            raise ValueError(f"{name} is drawn in letters, which needs letters=True")
        return _letter_codes(name, source.cells), sheet_grid(name, source, grid)
    if letters and (characters := np.asarray(source)).dtype.kind == "U":
        codes = _letter_codes(name, characters)
        return codes, array_grid(name, codes, grid)
    cells = grid_of(name, source, grid, masked=masked)
    _check_size(name, cells.values.shape)
    return plain(np.where(cells.values != 0, ord("#"), ord(".")), np.uint32), cells.name


def _letter_codes(name: str, characters: NDArray[Any]) -> NDArray[np.uint32]:
    """Of an array of characters, or of rows that are strings."""
    if characters.ndim == 1:
        if len({len(row) for row in characters}) > 1:
            raise ValueError(f"the rows of {name} differ in length")
        characters = np.array([list(row) for row in characters], "U1")
    _check_size(name, characters.shape)
    for cell in np.unique(characters).tolist():
        if len(cell) != 1 or not (cell.isalpha() or cell in ".# "):
            raise ValueError(f"a cell of {name} is a letter, '.', ' ' or '#', not {cell!r}")
    codes = np.where(characters == " ", ".", characters).astype("U1").view(np.uint32)
    return plain(codes, np.uint32)


def _pieces(pieces: Pieces, letters: bool, grid: GridName) -> list[PieceSource]:
    if isinstance(pieces, Mapping):
        return [_shape(str(name), shape, grid) for name, shape in pieces.items()]
    axes = 3 if grid == "cube" else 2
    if isinstance(pieces, np.ndarray) and pieces.dtype.kind != "O" and 2 <= pieces.ndim <= axes:
        return _sources(pieces, letters, grid)
    entries = [pieces] if isinstance(pieces, str | os.PathLike | Sheet) else pieces
    sources: list[PieceSource] = []
    for entry in entries:
        sources += _sources(entry, letters, grid)
    return sources


def _sources(entry: GridLike, letters: bool, grid: GridName) -> list[PieceSource]:
    """Those of one entry of the list: a set, a shape, or a drawing of any number of pieces."""
    if isinstance(entry, str):
        if _native.is_set(entry):
            return [{"set": entry}]
        if not os.path.exists(entry):
            if not SHAPE.fullmatch(entry):
                raise ValueError(
                    f"{entry!r} is no file, no shape such as '##/#.', "
                    "and no set such as 'pentominoes', 'tetrahexes' or 'soma'"
                )
            return [_shape(None, entry, grid)]
    if isinstance(entry, str | os.PathLike):
        sheets = read_all(entry, "letters" if letters else "mask", grid)
        return [_drawn(sheet, letters, grid) for sheet in sheets]
    if isinstance(entry, Sheet) or (letters and np.asarray(entry).dtype.kind == "U"):
        return [_drawn(entry, letters, grid)]
    return [_shape(None, entry, grid)]


def _drawn(source: GridLike, letters: bool, grid: GridName) -> PieceSource:
    is_sheet = isinstance(source, Sheet)
    drawing = _drawing("a drawing of pieces", source, letters, None if is_sheet else grid)
    if letters:
        return {"lettered": drawing}
    return {"regions": drawing, "title": source.title if isinstance(source, Sheet) else ""}


def _shape(name: str | None, shape: GridLike, grid: GridName) -> PieceSource:
    refuse_coordinates("a piece", shape, grid)
    if isinstance(shape, str):
        shape = _native.parse_shape(shape)
    codes, _ = _drawing("each piece in the list", shape, False, grid)
    if grid == "cube" and codes.ndim == 2:
        codes = codes[np.newaxis]
    return {"shape": (codes, grid), "name": name}
