import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import gridsolve as gs
import numpy as np
import pytest

FLOOR = np.zeros((300, 300))
FLOOR[150, 1:-4] = 1
TERRAIN = gs.Terrain(costs=np.random.default_rng(1).uniform(1, 9, (300, 300)))

SEARCHES: list[Callable[..., Any]] = [
    partial(TERRAIN.path, (0, 0), (299, 299)),
    partial(TERRAIN.costs, [(0, 0)], [(299, 299)]),
    partial(TERRAIN.field, [(0, 0)]),
    partial(gs.route, solid=FLOOR),
    partial(gs.drive, solid=FLOOR, radius=1, start=(9, 9, 0), goal=(9, 290)),
    partial(gs.fleet, solid=FLOOR, starts=[(0, 0)], goals=[(299, 299)]),
    partial(gs.tile, (6, 10), "pentominoes"),
    partial(gs.tilings, (6, 10), "pentominoes"),
    partial(gs.count_tilings, (6, 10), "pentominoes"),
]

# The timer's thread can send its signal only if the search lets other threads run.
INTERRUPTED = """
import os, signal, threading
import gridsolve as gs, numpy as np
signal.signal(signal.SIGINT, signal.default_int_handler)
maze = np.zeros((2001, 2001), bool)
maze[1000, :-1] = True
terrain = gs.Terrain(solid=maze)
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {search}
except KeyboardInterrupt:
    print("interrupted")
"""

FORKED = """
import os
import gridsolve as gs
terrain = gs.Terrain(solid=[[0, 0]])
def total():
    return terrain.costs([(0, 0)] * 9, [(0, 1)] * 9).sum()
total()
if os.fork() == 0:
    print(total())
else:
    os.wait()
"""


def output_of(program: str) -> str:
    command = [sys.executable, "-c", program]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=True).stdout


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(("keyword", "limit"), [("timeout", "time"), ("max_states", "states")])
def test_every_search_stops(search: Callable[..., Any], keyword: str, limit: str) -> None:
    with pytest.raises(gs.Stopped) as raised:
        search(**{keyword: 0})
    assert (raised.value.limit, raised.value.best) == (limit, None)


@pytest.mark.parametrize("size", [1000, "1K"])
def test_memory_is_bytes_or_a_size(size: int | str) -> None:
    with pytest.raises(gs.Stopped) as raised:
        TERRAIN.field([(0, 0)], max_memory=size)
    assert raised.value.limit == "memory"


def test_a_limit_holds_for_one_call() -> None:
    with pytest.raises(gs.Stopped):
        TERRAIN.path((0, 0), (0, 9), timeout=0)
    assert TERRAIN.path((0, 0), (0, 9)).reached
    assert TERRAIN.path((0, 0), (0, 9), timeout=float("inf")).reached


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
@pytest.mark.parametrize(
    "search",
    [
        "gs.count_tilings((10, 21), 'hexominoes', repeat=True)",
        "terrain.costs([(0, 0)] * 10_000, [(2000, 0)] * 10_000)",
        "gs.route(solid=maze, body='#####/#....', goal=(2000, 0), engine='bfs')",
    ],
)
def test_ctrl_c_ends_a_search(search: str) -> None:
    assert output_of(INTERRUPTED.format(search=search)) == "interrupted\n"


@pytest.mark.skipif(sys.platform == "win32", reason="it needs fork")
def test_a_forked_process_searches_on_all_cores() -> None:
    assert output_of(FORKED) == "9.0\n"


def test_failures_cross_between_processes() -> None:
    proof = pickle.loads(pickle.dumps(gs.Unsolvable("no way", "walled_off")))
    assert (str(proof), proof.reason) == ("no way", "walled_off")
    assert pickle.loads(pickle.dumps(gs.Stopped("too late", "time"))).limit == "time"
