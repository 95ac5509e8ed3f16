"""Times the package beside its peers in one process, and compares their answers.

    pip install './crates/gridsolve-py[bench]'
    python crates/gridsolve-py/benches/peers.py [path] [field] [labels] [tilings]

With `--map` and `--scen`, the paths are those of a Moving AI benchmark.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from statistics import geometric_mean
from typing import Any

import gridsolve as gs
import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]

PENTOMINOES = {
    "F": ".##/##./.#.",
    "I": "#####",
    "L": "####/#...",
    "N": "###./..##",
    "P": "##/##/#.",
    "T": "###/.#./.#.",
    "U": "#.#/###",
    "V": "#../#../###",
    "W": "#../##./.##",
    "X": ".#./###/.#.",
    "Y": "####/.#..",
    "Z": "##./.#./.##",
}


@dataclass
class Timed:
    """The least time of several runs, and the answer of the last."""

    seconds: float
    answer: Any


def timed(run: Callable[[], Any], rounds: int) -> Timed:
    least = float("inf")
    answer = None
    for _ in range(rounds):
        answer = None
        began = time.perf_counter()
        answer = run()
        least = min(least, time.perf_counter() - began)
    return Timed(least, answer)


def report(case: str, peer: str, theirs: float, ours: float) -> float:
    ratio = theirs / ours
    print(f"{case:<52}{peer:>14} {theirs * 1e3:10.3f} ms   ours {ours * 1e3:8.3f} ms {ratio:7.1f}x")
    return ratio


@dataclass
class City:
    walls: NDArray[np.bool_]
    trips: list[tuple[Cell, Cell]]


def make_city(map_file: str | None, scen_file: str | None) -> City:
    """A benchmark's map and trips, or else random buildings and 500 trips between them."""
    if map_file and scen_file:
        walls = gs.read(map_file).cells
        starts, goals = gs.scenarios(scen_file, walls.shape)
    else:
        rng = np.random.default_rng(1)
        walls = np.zeros((256, 256), bool)
        for top, left, height, width in rng.integers([0, 0, 4, 4], [256, 256, 20, 20], (150, 4)):
            walls[top : top + height, left : left + width] = True
        labels, _ = gs.label(walls, open=True)
        streets = np.argwhere(labels == np.bincount(labels[~walls]).argmax())
        starts, goals = rng.choice(streets, (2, 500))
    ends = np.hstack([starts, goals]).tolist()
    return City(walls, [((end[0], end[1]), (end[2], end[3])) for end in ends])


def race_paths(city: City, diagonal: bool) -> None:
    import tcod.path

    peer = tcod.path.AStar((~city.walls).astype(np.int8), diagonal=2**0.5 if diagonal else 0)
    terrain = gs.Terrain(solid=city.walls, diagonal=diagonal)
    theirs = timed(lambda: [peer.get_path(*start, *goal) for start, goal in city.trips], rounds=2)
    ours = timed(lambda: [terrain.path(start, goal) for start, goal in city.trips], rounds=5)

    their_costs = []
    for (start, _), cells in zip(city.trips, theirs.answer, strict=True):
        their_costs.append(np.linalg.norm(np.diff([start, *cells], axis=0), axis=1).sum())
    our_costs = np.array([path.cost for path in ours.answer])
    if diagonal:
        # tcod always cuts corners, so its paths are a little shorter.
        assert np.all(their_costs <= our_costs + 1e-3)
        assert our_costs.sum() < 1.02 * sum(their_costs)
    else:
        assert np.array_equal(our_costs, their_costs)
    case = f"a path, {8 if diagonal else 4} neighbours"
    report(case, "tcod", theirs.seconds / len(city.trips), ours.seconds / len(city.trips))


def race_fields(diagonal: bool) -> None:
    """Both times include making the terrain."""
    from scipy import ndimage
    from skimage.graph import MCP_Geometric

    noise = ndimage.gaussian_filter(np.random.default_rng(1).random((1024, 1024)), 4)
    raster = np.interp(noise, [noise.min(), noise.max()], [0.5, 10])
    goal = (512, 512)
    theirs = timed(lambda: MCP_Geometric(raster, fully_connected=diagonal).find_costs([goal])[0], 3)
    ours = timed(lambda: gs.Terrain(costs=raster, diagonal=diagonal).field([goal]), 3)

    # The peer charges a step the mean of its two cells. Without diagonals, only the ends differ.
    their_costs = theirs.answer + (raster[goal] - raster) / 2
    assert np.allclose(ours.answer, their_costs, rtol=2e-2 if diagonal else 1e-5)
    case = f"a field of 1024x1024, {8 if diagonal else 4} neighbours"
    report(case, "MCP_Geometric", theirs.seconds, ours.seconds)


def race_labels(diagonal: bool) -> None:
    import cc3d
    from scipy import ndimage

    rng = np.random.default_rng(1)
    neighbours = 8 if diagonal else 4
    structure = np.ones((3, 3)) if diagonal else None
    ratios = []
    for percent, block in product((10, 50, 90), (1, 16)):
        blocks = rng.random((2048 // block, 2048 // block)) < percent / 100
        image = blocks.repeat(block, axis=0).repeat(block, axis=1)
        by_scipy = timed(partial(ndimage.label, image, structure), 5)
        by_cc3d = timed(
            partial(cc3d.connected_components, image, connectivity=neighbours, return_N=True), 5
        )
        ours = timed(partial(gs.label, image, diagonal), 5)
        assert np.array_equal(ours.answer[0], by_scipy.answer[0])
        assert ours.answer[1] == by_scipy.answer[1] == by_cc3d.answer[1]
        case = f"labels, {neighbours} neighbours, {percent}% in blocks of {block}"
        peer = "scipy" if by_scipy.seconds < by_cc3d.seconds else "cc3d"
        ratios.append(report(case, peer, min(by_scipy.seconds, by_cc3d.seconds), ours.seconds))
    print(f"labels, {neighbours} neighbours: geometric mean {geometric_mean(ratios):.1f}x")


def orientations(rows: str) -> set[tuple[Cell, ...]]:
    shape = np.array([list(row) for row in rows.split("/")]) == "#"
    turned = [np.rot90(side, turns) for side in (shape, shape.T) for turns in range(4)]
    return {tuple((row, col) for row, col in np.argwhere(form).tolist()) for form in turned}


def exact_cover_options(distinct: bool) -> Iterator[list[str]]:
    """Keeping X to one quarter of the board leaves one of each four symmetric tilings."""
    for name, rows in PENTOMINOES.items():
        for form, top, left in product(sorted(orientations(rows)), range(6), range(10)):
            cells = [(top + row, left + col) for row, col in form]
            is_symmetric_copy = distinct and name == "X" and (top > 1 or left > 3)
            if not is_symmetric_copy and all(row < 6 and col < 10 for row, col in cells):
                yield [name, *(f"{row},{col}" for row, col in cells)]


def race_tilings(distinct: bool) -> None:
    import xcover

    # Its first call compiles it.
    list(xcover.covers([["a"], ["b"]]))
    options = list(exact_cover_options(distinct))
    theirs = timed(lambda: sum(1 for _ in xcover.covers(options)), rounds=1)
    ours = timed(lambda: gs.count_tilings((6, 10), "pentominoes", distinct=distinct), rounds=3)
    assert ours.answer == theirs.answer
    report(f"the {ours.answer} pentomino tilings of 6x10", "xcover", theirs.seconds, ours.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description="Times the package beside its peers.")
    parser.add_argument("races", nargs="*", help="path, field, labels or tilings; by default all")
    parser.add_argument("--map", help="a Moving AI map")
    parser.add_argument("--scen", help="its scenarios")
    arguments = parser.parse_args()
    races: dict[str, Callable[[bool], None]] = {
        "path": partial(race_paths, make_city(arguments.map, arguments.scen)),
        "field": race_fields,
        "labels": race_labels,
        "tilings": race_tilings,
    }
    for name in arguments.races or races:
        if name not in races:
            parser.error(f"there is no race {name!r}")
        races[name](True)
        races[name](False)


if __name__ == "__main__":
    main()
