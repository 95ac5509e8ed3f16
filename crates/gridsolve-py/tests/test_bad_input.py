from collections.abc import Callable
from functools import partial
from typing import Any

import gridsolve
import numpy as np
import pytest

# These calls break the type hints on purpose.
gs: Any = gridsolve

OPEN = np.zeros((4, 4))
TERRAIN = gs.Terrain(solid=[[0, 1], [0, 0]])
drive = partial(gs.drive, solid=OPEN, start=(1, 1, 0), goal=(3, 3))

CAUSES: list[tuple[Callable[[], Any], str]] = [
    (lambda: gs.label([["a"]]), "numbers or booleans"),
    (lambda: gs.label([[1j]]), "numbers or booleans"),
    (lambda: gs.label(None), "numbers or booleans"),
    (lambda: gs.label([[0, 1], [0]]), "rectangular"),
    (lambda: gs.label([0, 1]), "2 or 3 dimensions"),
    (lambda: gs.label(np.broadcast_to(True, (10**5, 10**5))), "the most is"),
    (lambda: gs.label(np.zeros((0, 2**40), bool)), "too large"),
    (lambda: gs.label("no such file"), "no such file"),
    (lambda: gs.label(OPEN, grid="round"), "grid is one of"),
    (lambda: gs.label(OPEN, grid="cube"), "3 dimensions"),
    (lambda: gs.label(OPEN, grid="hex", diagonal=True), "no meaning"),
    (lambda: gs.label(OPEN, min_area=-1), "at least 0"),
    (lambda: gs.label([[0.5, np.nan]], labels=True), "whole numbers"),
    (lambda: gs.label(OPEN, 1), "True or False"),
    (lambda: gs.Terrain(costs=[[1, None]]), "as nan"),
    (lambda: TERRAIN.path((0, 0), np.where([[0, 0], [1, 1]])), "np.argwhere"),
    (lambda: TERRAIN.field(np.where([[0, 0], [1, 1]])), "np.argwhere"),
    (lambda: TERRAIN.field(np.ma.masked_equal([[0, 0], [1, 1]], 1)), "masked"),
    (lambda: TERRAIN.__setitem__((1, slice(None)), None), "one at a time"),
    (lambda: TERRAIN.__setitem__(np.eye(2) > 0, None), "one at a time"),
    (lambda: gs.count_tilings((2, 4), [[(0, 1), (1, 1)]]), "coordinates"),
    (lambda: gs.route(solid=OPEN, body=np.argwhere([[1, 1]])), "coordinates"),
    (lambda: gs.Terrain(OPEN), "positional"),
    (lambda: gs.Terrain(), "either"),
    (lambda: gs.Terrain(solid=OPEN, costs=OPEN), "either"),
    (lambda: gs.Terrain(costs=OPEN == 0), "solid="),
    (lambda: gs.Terrain(costs=[[1, 1e300]]), r"at \(0, 1\)"),
    (lambda: gs.Terrain(costs=[[1e-60]]), "a cost is from"),
    (lambda: TERRAIN.path((0, 1), (0, 0)), "start is solid"),
    (lambda: TERRAIN.path((-1, 0), (0, 0)), "off the 2x2 map"),
    (lambda: TERRAIN.path((0, 0), (2**64, 0)), "off the 2x2 map"),
    (lambda: TERRAIN.path((0, 0), (0.5, 0)), "whole numbers"),
    (lambda: TERRAIN.path((0, 0), (np.nan, 0)), "whole numbers"),
    (lambda: TERRAIN.path((0, 0, 0), (0, 0)), r"\(row, col\)"),
    (lambda: TERRAIN.path((0, 0), []), "no goal"),
    (lambda: TERRAIN.path((0, 0), (1, 1), timeout=-1), "0 or more"),
    (lambda: TERRAIN.path((0, 0), (1, 1), max_states=2**70), "at most"),
    (lambda: TERRAIN.path((0, 0), (1, 1), max_memory="much"), "a size"),
    (lambda: TERRAIN.costs([(0, 0)], []), "differ in number"),
    (lambda: TERRAIN.field([(9, 9)]), "off the"),
    (lambda: TERRAIN.field(OPEN[:2, :2] == 0), "must be cells"),
    (lambda: TERRAIN.__setitem__((2, 0), None), "off the"),
    (lambda: TERRAIN.__setitem__((0, 0), True), "is a number"),
    (lambda: gs.fill(np.zeros((2, 2, 2)), OPEN), "square grid"),
    (lambda: gs.tile(OPEN, "dominoes"), "solid="),
    (lambda: gs.tile((2, -2), "dominoes"), "at least 0"),
    (lambda: gs.tile((10**5, 10**5), "dominoes"), "the most is"),
    (lambda: gs.tile((2, 2), "dominos?"), "no set"),
    (lambda: gs.tile((2, 2), "soma"), "soma"),
    (lambda: gs.tile((2, 2), [[[1]], np.eye(2)]), "piece 2"),
    (lambda: gs.tile((2, 2), [[1, 1]]), "each piece"),
    (lambda: gs.tile((2, 2), "dominoes", repeat=True, use_all=True), "exclude"),
    (lambda: gs.route(solid=OPEN, body="#.#"), "body"),
    (lambda: gs.route(solid=OPEN, engine="fast"), "engine is"),
    (lambda: gs.route(solid=np.zeros((0, 0))), "off the"),
    (lambda: gs.fleet(solid=OPEN, starts=[(0, 0)] * 2, goals=[(1, 1), (2, 2)]), "start"),
    (lambda: gs.fleet(solid=OPEN, starts=[(0, 0)]), "either"),
    (lambda: drive(), "either body"),
    (lambda: drive(radius=np.nan), "radius"),
    (lambda: drive(radius=0.5, resolution=0), "resolution"),
    (lambda: drive(radius=0.5, start=(1, 1)), "degrees"),
    (lambda: drive(radius=0.5, goal=(9, 9)), "off the map"),
    (lambda: drive(radius=0.5, solid=np.zeros((0, 0))), "off the map"),
]


@pytest.mark.parametrize(("call", "cause"), CAUSES)
def test_bad_input_names_its_cause(call: Callable[[], Any], cause: str) -> None:
    with pytest.raises((ValueError, TypeError), match=cause):
        call()
