"""Pieces into holes."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._grids import GridLike, grid_of
from ._result import Result, counted


@dataclass(eq=False)
class Fit:
    """One piece in one hole.

    Attributes:
        piece: Its cells on the table, a row for each, in reading order.
        hole: The cells on the board, likewise.
        quarter_turns: How often it is turned clockwise.
        flipped: Whether it is mirrored left to right before that.
    """

    piece: NDArray[np.int64]
    hole: NDArray[np.int64]
    quarter_turns: int
    flipped: bool


@dataclass(eq=False)
class Filling(Result):
    """What `fill` returns.

    Attributes:
        filled: The number of cells of the board that are covered.
    """

    filled: int
    _pieces: NDArray[np.int64] = field(repr=False)
    _holes: NDArray[np.int64] = field(repr=False)
    _fits: NDArray[np.int64] = field(repr=False)

    @cached_property
    def placements(self) -> list[Fit]:
        """Each piece in its hole, in reading order of the holes."""
        placements = []
        first = 0
        for area, quarter_turns, flipped in self._fits.tolist():
            rows = slice(first, first + area)
            fit = Fit(self._pieces[rows], self._holes[rows], quarter_turns, bool(flipped))
            placements.append(fit)
            first += area
        return placements

    def _caption(self) -> str:
        return f"{counted(self.filled, 'cell')} filled"


def fill(board: GridLike, table: GridLike, *, flip: bool = False) -> Filling:
    """Puts pieces into holes of exactly their shape, each once, and covers the most cells.

    Args:
        board: Its regions of 0 are the holes.
        table: Its non-zero regions are the pieces. It may have another size.
        flip: Let pieces flip as well as turn.
    """
    holes = grid_of("board", board, masked=1).map()
    pieces = grid_of("table", table).map()
    found = _native.fill(holes, pieces, bool(flip))
    filling = Filling(len(found["holes"]), found["pieces"], found["holes"], found["fits"])
    return filling._drawn_by(found["drawing"].svg)
