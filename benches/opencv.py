"""Masks beside OpenCV, on one thread. Needs numpy and opencv-python-headless."""

from typing import Any

import cv2
from numpy.typing import NDArray
from ours import Cells, Peer, compare


def label(cells: Cells, neighbours: int) -> NDArray[Any]:
    labels: NDArray[Any] = cv2.connectedComponents(cells, connectivity=neighbours)[1]
    return labels


def main() -> None:
    cv2.setNumThreads(1)
    for neighbours in (4, 8):
        compare(Peer(f"OpenCV {cv2.__version__}", label), (2048, 2048), neighbours, rounds=21)


if __name__ == "__main__":
    main()
