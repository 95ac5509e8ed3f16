"""Races our regions against a Python library, turn by turn, on the same cells.

Our side is `cargo bench --bench regions -- --serve`, or the command given as the script's
arguments. It takes one order a line. `cells LAYERS HEIGHT WIDTH` is followed by a byte for each
cell. A number of neighbours (4, 8, 6 or 26) is answered by the count of regions, the sum of their
squared areas, and the milliseconds without and with a label for each cell.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from statistics import geometric_mean, median
from typing import Any

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]
Labeller = Callable[[Cells, int], NDArray[Any]]

SERVER = ["cargo", "bench", "--quiet", "--bench", "regions", "--", "--serve"]


@dataclass(frozen=True)
class Peer:
    """A library that labels cells, given the number of neighbours."""

    name: str
    label: Labeller


@dataclass(frozen=True)
class Times:
    """In milliseconds."""

    peer: float
    scanned: float
    labelled: float


def noise(shape: tuple[int, ...], percent: int, block: int, rng: np.random.Generator) -> Cells:
    """Blocks of cells, of which about this many in a hundred are solid."""
    blocks = rng.random([side // block for side in shape]) < percent / 100
    for axis in range(len(shape)):
        blocks = blocks.repeat(block, axis)
    return blocks.astype(np.uint8)


def race(
    server: "subprocess.Popen[bytes]", peer: Peer, cells: Cells, neighbours: int, rounds: int
) -> Times:
    """The median times, once both sides have found the same regions."""
    assert server.stdin and server.stdout
    layers, height, width = (1, *cells.shape)[-3:]
    server.stdin.write(f"cells {layers} {height} {width}\n".encode() + cells.tobytes())
    areas = np.bincount(peer.label(cells, neighbours).ravel())[1:]
    measured = []
    for _ in range(rounds):
        server.stdin.write(f"{neighbours}\n".encode())
        server.stdin.flush()
        count, squared_areas, scanned, labelled = server.stdout.readline().split()
        assert int(count) == len(areas), "the counts differ"
        assert int(squared_areas) == (areas**2).sum(), "the areas differ"
        began = time.perf_counter()
        labels = peer.label(cells, neighbours)
        elapsed = time.perf_counter() - began
        del labels  # Neither side is timed while it frees its result.
        measured.append(Times(1e3 * elapsed, float(scanned), float(labelled)))
    return Times(
        peer=median(times.peer for times in measured),
        scanned=median(times.scanned for times in measured),
        labelled=median(times.labelled for times in measured),
    )


def compare(peer: Peer, shape: tuple[int, ...], neighbours: int, rounds: int) -> None:
    """Prints the ratios on noise of three densities and three grains, and their mean."""
    rng = np.random.default_rng(1)
    results = []
    command = sys.argv[1:] or SERVER
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        for percent, block in product((10, 50, 90), (1, 4, 16)):
            times = race(server, peer, noise(shape, percent, block, rng), neighbours, rounds)
            results.append(times)
            print(
                f"{neighbours} neighbours, {percent}% solid in blocks of {block:<2}  "
                f"peer {times.peer:7.2f} ms  "
                f"ours {times.scanned:7.2f} ms {times.peer / times.scanned:5.2f}x  "
                f"with labels {times.labelled:7.2f} ms {times.peer / times.labelled:5.2f}x"
            )
    scanned = geometric_mean(times.peer / times.scanned for times in results)
    labelled = geometric_mean(times.peer / times.labelled for times in results)
    print(f"geometric mean against {peer.name}: {scanned:.2f}x, with labels {labelled:.2f}x\n")
