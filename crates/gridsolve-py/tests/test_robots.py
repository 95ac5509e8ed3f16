from typing import Any

import gridsolve as gs
import numpy as np
import pytest
from drawn import drawn

BEND = drawn(
    "..#",
    "..#",
    "#.#",
)


@pytest.mark.parametrize("engine", ["bfs", "astar", "wavefront"])
def test_a_body_turns_to_get_through(engine: Any) -> None:
    route = gs.route(solid=BEND, goal=(2, 1), engine=engine)
    assert (route.steps, route.engine) == (2, engine)
    assert route.moves == [{"turn": "counterclockwise", "pivot": (0, 1)}, {"slide": "down"}]
    assert route.poses is not None
    assert route.poses.tolist() == [[[0, 0], [0, 1]], [[0, 1], [1, 1]], [[1, 1], [2, 1]]]


def test_without_turns_there_is_no_room() -> None:
    with pytest.raises(gs.Unsolvable) as raised:
        gs.route(solid=BEND, goal=(2, 1), no_turns=True)
    assert raised.value.reason == "no_room"


@pytest.mark.parametrize("body", ["#/#", [[1], [1]]])
def test_a_body_is_rows_or_an_array(body: Any) -> None:
    route = gs.route(solid=BEND, body=body, start=(0, 1), goal=(2, 1), no_poses=True)
    assert (route.steps, route.poses) == (1, None)


def test_one_robot_steps_aside() -> None:
    ends = [(0, 0), (0, 2)]
    schedule = gs.fleet(solid=drawn("...", "#.#"), starts=ends, goals=ends[::-1], optimal=True)
    assert (schedule.sum_of_costs, schedule.makespan, schedule.optimal) == (7, 4, True)
    assert [path[-1].tolist() for path in schedule.paths] == [[0, 2], [0, 0]]


def test_robots_cannot_pass_in_a_corridor() -> None:
    with pytest.raises(gs.Unsolvable) as raised:
        gs.fleet(solid=drawn("..."), starts=[(0, 0), (0, 2)], goals=[(0, 2), (0, 0)])
    assert raised.value.reason == "search"


def test_no_robots_need_no_ticks() -> None:
    assert gs.fleet(solid=BEND, starts=[], goals=[]).paths == []


def test_a_stopped_proof_hands_over_its_plan() -> None:
    rng = np.random.default_rng(1)
    cells = np.argwhere(np.ones((10, 10)))
    crowd: dict[str, Any] = {
        "solid": np.zeros((10, 10)),
        "starts": rng.permutation(cells)[:60],
        "goals": rng.permutation(cells)[:60],
    }
    with pytest.raises(gs.Stopped) as raised:
        gs.fleet(**crowd, optimal=True, max_states=200_000)
    best = raised.value.best
    assert (raised.value.limit, len(best.paths), best.optimal) == ("states", 60, False)
    assert gs.fleet(**crowd, improve=0.05).sum_of_costs <= gs.fleet(**crowd).sum_of_costs


@pytest.mark.parametrize(
    "body",
    [{"body": (0.6, 0.4)}, {"radius": 0.3}, {"body": [(0.4, 0), (-0.2, 0.2), (-0.2, -0.2)]}],
)
def test_a_vehicle_drives_between_exact_poses(body: dict[str, Any]) -> None:
    floor = np.zeros((8, 16))
    route = gs.drive(solid=floor, resolution=0.25, start=(1, 1, 0), goal=(3, 1), **body)
    assert np.allclose(route.waypoints, [[1, 1, 0], [3, 1, 0]])
    assert (route.cost, route.length) == pytest.approx((2, 2))


def test_reversing_has_its_cost() -> None:
    floor = np.zeros((3, 6))
    route = gs.drive(solid=floor, body=(2, 1), start=(3, 1.5, 0), goal=(2, 1.5, 0), reverse_cost=3)
    assert (route.cost, route.length) == pytest.approx((3, 1))
