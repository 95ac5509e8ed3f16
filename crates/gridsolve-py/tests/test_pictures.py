import pickle
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

import gridsolve as gs
import numpy as np
import pytest
from drawn import drawn

FLOOR = drawn(
    "....",
    ".#..",
    "....",
)
HILLS = gs.Terrain(costs=[[1, 2, 3], [0, 5, 6]], grid="hex")

RESULTS: list[Callable[[], Any]] = [
    lambda: gs.label(FLOOR),
    lambda: gs.regions([FLOOR, ~FLOOR]),
    lambda: HILLS.path((0, 0), (1, 2)),
    lambda: HILLS.picture(HILLS.field((0, 0))),
    lambda: gs.Terrain(solid=[FLOOR, FLOOR]).path((0, 0, 0), (1, 2, 3)),
    lambda: gs.fill(~FLOOR, FLOOR),
    lambda: gs.tile((1, 2), {"<a>&": "##"}),
    lambda: gs.tilings((2, 2), "dominoes", repeat=True),
    lambda: gs.route(solid=FLOOR),
    lambda: gs.fleet(solid=FLOOR, starts=[(0, 0)], goals=[(2, 3)]),
    lambda: gs.drive(solid=FLOOR, radius=0.3, start=(0.5, 0.5, 0), goal=(3.5, 2.5)),
]


@pytest.mark.parametrize("solve", RESULTS)
def test_a_result_shows_as_its_picture(solve: Callable[[], Any]) -> None:
    result = solve()
    assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
    assert result.svg() == result._repr_svg_()


@pytest.mark.parametrize("solve", RESULTS)
def test_a_result_pickles_without_its_picture(solve: Callable[[], Any]) -> None:
    result = solve()
    copy = pickle.loads(pickle.dumps(result))
    assert (repr(copy), copy._repr_svg_()) == (repr(result), None)


def test_a_terrain_shows_as_it_is_now() -> None:
    terrain = gs.Terrain(solid=np.zeros((2, 2)))
    before = terrain._repr_svg_()
    terrain[0, 0] = None
    assert terrain._repr_svg_() != before
