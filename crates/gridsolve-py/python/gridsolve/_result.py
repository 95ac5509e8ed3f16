"""What all results share."""

from collections.abc import Callable
from typing import Any, TypeVar

from ._errors import Stopped

ResultT = TypeVar("ResultT", bound="Result")


class Result:
    """An answer with a picture. Pickling it keeps the answer, and drops the picture."""

    _draw: Callable[[str], str] | None = None

    def _caption(self) -> str:
        raise NotImplementedError

    def _drawn_by(self: ResultT, draw: Callable[[str], str]) -> ResultT:
        self._draw = draw
        return self

    def svg(self) -> str:
        """The picture, as an SVG document."""
        if self._draw is None:
            raise ValueError("only a result that comes straight from a solver has a picture")
        return self._draw(self._caption())

    def _repr_svg_(self) -> str | None:
        return None if self._draw is None else self.svg()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_draw"}


def unless_stopped(result: ResultT, stop: Stopped | None) -> ResultT:
    """The result, which becomes the best so far if the search was stopped."""
    if stop is None:
        return result
    stop.best = result
    raise stop


def counted(count: int, noun: str) -> str:
    """Such as `1 step` or `2 steps`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
