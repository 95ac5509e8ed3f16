"""Checks a user's numbers and arrays, and gives them the types that the native module takes."""

import math
import operator
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

ScalarT = TypeVar("ScalarT", bound=np.generic)

LARGEST_COUNT = 2**63 - 1


def whole(name: str, value: int, least: int = 0, most: int = LARGEST_COUNT) -> int:
    """A whole number within its range."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is a whole number, not {value!r}") from None
    if number < least:
        raise ValueError(f"{name} is at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} is at most {most}, not {number}")
    return number


def real(name: str, value: object) -> float:
    """Any number but a boolean."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} is a number, not {value!r}")
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large") from None


def seconds(name: str, value: float) -> float:
    """A time, which may be 0 or infinite."""
    number = real(name, value)
    if number < 0 or math.isnan(number):
        raise ValueError(f"{name} is 0 or more seconds, not {number}")
    return number


def numeric(name: str, values: ArrayLike) -> NDArray[Any]:
    """An array of booleans or real numbers. It may be the user's own, so it is only to be read."""
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} is not a rectangular array: {error}") from None
    if array.dtype == object:
        raise TypeError(
            f"{name} must hold numbers or booleans, not objects; write a missing value as nan, "
            "as a data frame's .to_numpy(float, na_value=np.nan) does"
        )
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers or booleans, not {array.dtype.name}")
    if array.size > _native.MAX_CELLS:
        raise ValueError(f"{name} has {array.size} cells, and the most is {_native.MAX_CELLS}")
    return array


def plain(array: NDArray[Any], dtype: type[ScalarT]) -> NDArray[ScalarT]:
    """Of this type, aligned and in reading order. It is copied only if it has to be."""
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])


def point(name: str, values: ArrayLike) -> list[float]:
    """The numbers of one cell or one pose."""
    array = numeric(name, values)
    if array.ndim != 1:
        raise ValueError(f"{name} is one sequence of numbers, not {values!r}")
    return [float(number) for number in array]


def refuse_doubtful_cells(name: str, cells: object) -> None:
    """Refuses what would be taken for other cells than were meant."""
    if isinstance(cells, tuple) and cells and isinstance(cells[0], np.ndarray) and cells[0].ndim:
        raise TypeError(
            f"{name} is a tuple of arrays, which np.where gives by axis; "
            "give a row for each cell, as np.argwhere does"
        )
    if isinstance(cells, np.ma.MaskedArray) and np.ma.getmaskarray(cells).any():
        raise ValueError(f"{name} has masked coordinates")


def cell_rows(name: str, cells: ArrayLike) -> NDArray[np.float64]:
    """A row for each cell, given one or many. The native module checks that they are on the map."""
    refuse_doubtful_cells(name, cells)
    array = numeric(name, cells)
    if array.ndim in (1, 2) and len(array) == 0:
        return np.empty((0, 2))
    rows = array[np.newaxis] if array.ndim == 1 else array
    if rows.ndim != 2 or rows.shape[1] not in (2, 3) or rows.dtype == bool:
        raise ValueError(
            f"{name} must be cells, each (row, col), not {array.dtype.name} of shape {array.shape}"
        )
    return plain(rows, np.float64)


def trips(starts: ArrayLike, goals: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Equally many starts and goals."""
    start_rows = cell_rows("starts", starts)
    goal_rows = cell_rows("goals", goals)
    if len(start_rows) != len(goal_rows):
        raise ValueError(
            f"starts and goals differ in number: {len(start_rows)} and {len(goal_rows)}"
        )
    return start_rows, goal_rows


def job(timeout: float | None, max_states: int | None, max_memory: int | str | None) -> _native.Job:
    """The limits of one search."""
    if max_memory is None:
        memory = _native.default_memory_cap()
    elif isinstance(max_memory, str):
        memory = _native.parse_bytes(max_memory)
    else:
        memory = whole("max_memory", max_memory)
    return _native.Job(
        None if timeout is None else seconds("timeout", timeout),
        None if max_states is None else whole("max_states", max_states),
        memory,
    )
