"""The run scan beside OpenCV's connectedComponents, on one thread. Needs numpy and opencv-python-headless."""

import subprocess
import time
from itertools import product
from statistics import geometric_mean, median

import cv2
import numpy as np

SIDE = 2048
ROUNDS = 21


def race(ours: "subprocess.Popen[bytes]", mask: np.ndarray, neighbours: int) -> list[float]:
    """The median milliseconds of OpenCV, of our regions, and of our regions with a label grid."""
    assert ours.stdin and ours.stdout
    ours.stdin.write(b"mask\n" + mask.tobytes())
    rounds = []
    for _ in range(ROUNDS):
        ours.stdin.write(f"{neighbours}\n".encode())
        ours.stdin.flush()
        count, scanned, labelled = ours.stdout.readline().split()
        began = time.perf_counter()
        labels, _ = cv2.connectedComponents(mask, connectivity=neighbours)
        rounds.append((1e3 * (time.perf_counter() - began), float(scanned), float(labelled)))
        assert labels - 1 == int(count), "the answers differ"
    return [median(times) for times in zip(*rounds)]


def main() -> None:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(1)
    command = ["cargo", "bench", "--quiet", "--bench", "regions", "--", "--serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as ours:
        for neighbours in (4, 8):
            ratios = []
            for percent, block in product((10, 50, 90), (1, 4, 16)):
                blocks = rng.random((SIDE // block, SIDE // block)) < percent / 100
                peer, scanned, labelled = race(ours, np.kron(blocks, np.ones((block, block))).astype(np.uint8), neighbours)
                ratios.append((peer / scanned, peer / labelled))
                print(
                    f"{neighbours} neighbours, {percent}% solid in blocks of {block:<2}  OpenCV {peer:6.2f} ms  "
                    f"ours {scanned:6.2f} ms {peer / scanned:5.2f}x  with labels {labelled:6.2f} ms {peer / labelled:5.2f}x"
                )
            plain, with_labels = (geometric_mean(column) for column in zip(*ratios))
            print(f"{neighbours} neighbours: geometric mean {plain:.2f}x, with labels {with_labels:.2f}x (OpenCV {cv2.__version__})\n")


if __name__ == "__main__":
    main()
