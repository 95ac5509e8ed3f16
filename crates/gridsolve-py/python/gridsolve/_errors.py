"""The two ways in which a search has no answer."""

from typing import Any


class NoSolution(Exception):
    """A search has no answer: it is `Unsolvable` or `Stopped`."""

    def __str__(self) -> str:
        return str(self.args[0])


class Unsolvable(NoSolution):
    """It is proven that there is no solution.

    Attributes:
        reason: The kind of proof, such as `"walled_off"`. Each search lists its own.
    """

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message, reason)
        self.reason = reason


class Stopped(NoSolution):
    """A search gave up. There may or may not be a solution.

    Attributes:
        limit: `"time"`, `"states"`, `"memory"`, `"cost"` or `"resolution"`.
        best: The `Schedule` or `Trajectory` that `fleet` or `drive` had in hand, or else `None`.
    """

    def __init__(self, message: str, limit: str) -> None:
        super().__init__(message, limit)
        self.limit = limit
        self.best: Any = None
