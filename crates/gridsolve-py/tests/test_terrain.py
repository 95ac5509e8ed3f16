import pickle
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import gridsolve as gs
import numpy as np
import pytest
from drawn import drawn

ROOMS = drawn(
    "..#.",
    "..#.",
)


def test_a_step_costs_the_cell_that_it_enters() -> None:
    path = gs.Terrain(costs=[[9, 2.5, 1], [1.0, 1, 1]]).path((0, 0), (0, 2))
    assert (path.cells.tolist(), path.cost, path.reached) == ([[0, 0], [0, 1], [0, 2]], 3.5, True)


def test_zero_negative_infinite_nan_and_masked_costs_are_solid() -> None:
    costs = np.ma.masked_equal([[0, -1e300, np.inf, np.nan, 5, 2]], 5)
    terrain = gs.Terrain(costs=costs)
    assert [terrain[0, col] for col in range(6)] == [None] * 5 + [2]


def test_a_corner_is_cut_only_on_request() -> None:
    walls = drawn(".#", "..")
    assert gs.Terrain(solid=walls, diagonal=True).path((0, 0), (1, 1)).cost == 2
    cutting = gs.Terrain(solid=walls, cut_corners=True)
    assert cutting.path((0, 0), (1, 1)).cost == pytest.approx(2**0.5)


def test_the_cheapest_goal_wins() -> None:
    path = gs.Terrain(solid=ROOMS).path(np.array([0, 0]), np.array([[0, 3], [1, 1], [1, 0]]))
    assert path.cells[-1].tolist() == [1, 0]


def test_nearest_goes_as_far_as_it_can() -> None:
    path = gs.Terrain(solid=ROOMS).path((0, 0), (1, 3), nearest=True)
    assert (path.cells[-1].tolist(), path.reached) == ([1, 1], False)


@pytest.mark.parametrize(("goal", "reason"), [((0, 2), "goal_blocked"), ((0, 3), "walled_off")])
def test_no_path_has_a_reason(goal: tuple[int, int], reason: str) -> None:
    with pytest.raises(gs.Unsolvable) as raised:
        gs.Terrain(solid=ROOMS).path((0, 0), goal)
    assert raised.value.reason == reason


def test_a_change_is_seen_and_leaves_the_array_alone() -> None:
    costs = np.ones((1, 3), np.float32)
    terrain = gs.Terrain(costs=costs)
    terrain[0, 1] = None
    assert terrain.field((0, 2)).tolist() == [[np.inf, np.inf, 0]]
    terrain[0, 1] = 4
    assert terrain.path((0, 0), (0, 2)).cost == 5
    assert costs.tolist() == [[1, 1, 1]]


@pytest.mark.parametrize(
    ("shape", "keywords"),
    [((9, 12), {}), ((9, 12), {"diagonal": True}), ((9, 12), {"grid": "hex"}), ((3, 4, 5), {})],
)
def test_paths_costs_and_fields_agree(shape: tuple[int, ...], keywords: dict[str, Any]) -> None:
    rng = np.random.default_rng(1)
    raster = np.where(rng.random(shape) < 0.25, 0, rng.uniform(0.1, 9, shape))
    goal = np.argwhere(raster)[-1]
    terrain = gs.Terrain(costs=raster, **keywords)
    field = terrain.field([goal])
    starts = np.argwhere(np.ones(shape))
    costs = terrain.costs(starts, np.broadcast_to(goal, starts.shape))
    assert np.allclose(costs, field.ravel(), rtol=1e-5)
    for start in np.argwhere(np.isfinite(field)):
        path = terrain.path(start, goal)
        assert path.cost == pytest.approx(field[tuple(start)], rel=1e-5)
        assert np.array_equal(path.cells[[0, -1]], [start, goal])


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (0, 2, 2)])
def test_an_empty_terrain_has_empty_answers(shape: tuple[int, ...]) -> None:
    terrain = gs.Terrain(solid=np.zeros(shape), diagonal=len(shape) == 2)
    assert terrain.field([]).shape == shape
    assert terrain.costs([], []).shape == (0,)


def test_a_terrain_pickles_with_its_changes() -> None:
    terrain = gs.Terrain(solid=ROOMS, diagonal=True)
    terrain[1, 2] = 2.5
    copy = pickle.loads(pickle.dumps(terrain))
    assert np.array_equal(copy.field((0, 3)), terrain.field((0, 3)))


def test_threads_query_and_change_one_terrain() -> None:
    terrain = gs.Terrain(solid=np.zeros((60, 60)))

    def close_and_cross(col: int) -> float:
        terrain[30, col] = None
        return terrain.path((0, 0), (59, 59)).cost

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(close_and_cross, range(59))) == {118}
