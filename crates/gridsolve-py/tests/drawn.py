"""Boards that are drawn in the tests."""

import numpy as np
from numpy.typing import NDArray


def drawn(*rows: str) -> NDArray[np.bool_]:
    """True at each `#`."""
    return np.array([[mark == "#" for mark in row] for row in rows])
