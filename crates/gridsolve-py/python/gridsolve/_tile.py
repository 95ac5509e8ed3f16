"""Covering a board with pieces."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._files import GridName
from ._grids import GridLike
from ._numbers import job, whole
from ._puzzle import Board, Pieces, Puzzle, pose
from ._result import Result, counted


@dataclass(eq=False)
class Placement:
    """One piece on the board.

    Attributes:
        number: What the tiling's `labels` have on its cells.
        name: Its letter in a set or a drawing, its key in a dict, or its place among the pieces.
        cells: A row for each, in reading order.
    """

    number: int
    name: str
    cells: NDArray[np.int64]


@dataclass(eq=False)
class Tiling(Result):
    """Pieces that cover a board or, under `pack`, a part of it.

    Attributes:
        labels: The number of the piece on each cell, or 0 where there is none. If the pieces are a
            list of shapes and do not repeat, that is its place in the list, from 1. Otherwise they
            are numbered from 1 in reading order.
        names: The name of the piece with each number.
        unused: The names of the pieces that are left over.
        optimal: False only for a packing that is not proven to cover the most.
    """

    labels: NDArray[np.int32]
    names: dict[int, str] = field(repr=False)
    unused: list[str]
    optimal: bool

    @property
    def covered(self) -> int:
        """The number of cells that have a piece."""
        return int(np.count_nonzero(self.labels))

    @cached_property
    def placements(self) -> list[Placement]:
        """Each piece with its cells, in reading order."""
        cells = np.argwhere(self.labels)
        numbers = self.labels[self.labels != 0]
        by_number = cells[np.argsort(numbers, kind="stable")]
        ends = np.bincount(numbers).cumsum().tolist()
        return [
            Placement(number, name, by_number[ends[number - 1] : ends[number]])
            for number, name in self.names.items()
        ]

    def _caption(self) -> str:
        return f"{counted(len(self.names), 'piece')} on {counted(self.covered, 'cell')}"


class Tilings(Result, list[Tiling]):
    """A list of tilings. Its picture is that of the first.

    Attributes:
        complete: Whether it is proven that no tiling is left out.
    """

    complete = False

    def _caption(self) -> str:
        return f"The first of {counted(len(self), 'tiling')}"


def tile(
    board: Board | None = None,
    pieces: Pieces | None = None,
    *,
    solid: GridLike | None = None,
    no_flip: bool = False,
    repeat: bool = False,
    use_all: bool = False,
    pack: bool = False,
    letters: bool = False,
    grid: GridName | None = None,
    timeout: float | None = None,
    max_states: int | None = None,
    max_memory: int | str | None = None,
) -> Tiling:
    """Covers every open cell of a board exactly once. Pieces turn and flip, and may be left over.

    Args:
        board: The shape of an open board, such as `(6, 10)` or `(3, 4, 5)`; or a file.
        pieces: A set such as `"pentominoes"`, `"pentominoes:LYT"`, `"tetrahexes"` or `"soma"`; a
            file whose solid regions are the pieces; or a list of those and of shapes. A shape is an
            array that is non-zero on one piece, or rows as in `"##/#."`. A dict names its shapes.
        solid: Instead of `board`, a grid that is non-zero where no piece may lie.
        no_flip: Pieces only turn. A set then has its mirror images too.
        repeat: Allow any number of each shape.
        use_all: Place every piece.
        pack: Let cells stay bare, and cover the most. A limit gives the best packing so far.
        letters: The board and the pieces may be drawn in letters, in files or as lists of rows.
            Neighbours with one letter are a piece. On the board, it is already placed.
        grid: The shape of the cells, such as `"hex"`.

    Raises:
        Unsolvable: With the reason `"area"`, `"region"`, `"colouring"` or `"search"`.
    """
    puzzle = pose(
        board,
        pieces,
        solid=solid,
        no_flip=no_flip,
        repeat=repeat,
        use_all=use_all,
        letters=letters,
        grid=grid,
    )
    search = puzzle.native.pack if pack else puzzle.native.find
    return _tiling(puzzle, search(job(timeout, max_states, max_memory)))


def count_tilings(
    board: Board | None = None,
    pieces: Pieces | None = None,
    *,
    solid: GridLike | None = None,
    distinct: bool = False,
    no_flip: bool = False,
    repeat: bool = False,
    use_all: bool = False,
    letters: bool = False,
    grid: GridName | None = None,
    timeout: float | None = None,
    max_states: int | None = None,
    max_memory: int | str | None = None,
) -> int:
    """The exact number of tilings, which may be 0. The other arguments are those of `tile`.

    Swapping two pieces of one shape makes no new tiling.

    Args:
        distinct: Tilings that a symmetry of the board maps onto each other count once.
    """
    puzzle = pose(
        board,
        pieces,
        solid=solid,
        no_flip=no_flip,
        repeat=repeat,
        use_all=use_all,
        letters=letters,
        grid=grid,
    )
    digits = puzzle.native.count(bool(distinct), job(timeout, max_states, max_memory))
    return int.from_bytes(digits, "little")


def tilings(
    board: Board | None = None,
    pieces: Pieces | None = None,
    *,
    solid: GridLike | None = None,
    limit: int = 1000,
    distinct: bool = False,
    no_flip: bool = False,
    repeat: bool = False,
    use_all: bool = False,
    letters: bool = False,
    grid: GridName | None = None,
    timeout: float | None = None,
    max_states: int | None = None,
    max_memory: int | str | None = None,
) -> Tilings:
    """Lists the tilings that `count_tilings` counts with the same arguments.

    A search that is stopped gives those that it has found.

    Args:
        limit: List at most this many.

    Raises:
        Unsolvable: If there is none, as `tile` does.
        Stopped: If none was found in time.
    """
    puzzle = pose(
        board,
        pieces,
        solid=solid,
        no_flip=no_flip,
        repeat=repeat,
        use_all=use_all,
        letters=letters,
        grid=grid,
    )
    most = whole("limit", limit, least=1)
    found = puzzle.native.list(most, bool(distinct), job(timeout, max_states, max_memory))
    listed = Tilings(_tiling(puzzle, tiled) for tiled in found["tilings"])
    listed.complete = found["complete"]
    return listed._drawn_by(found["tilings"][0]["drawing"].svg)


def _tiling(puzzle: Puzzle, found: _native.Tiled) -> Tiling:
    labels = found["labels"]
    names = dict(enumerate(found["names"], start=1))
    if puzzle.is_numbered:
        names = {int(name): name for name in found["names"]}
        labels = np.array([0, *names], np.int32)[labels]
    return Tiling(labels, names, found["unused"], found["optimal"])._drawn_by(found["drawing"].svg)
