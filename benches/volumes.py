"""Volumes beside cc3d, on one thread. Needs numpy and connected-components-3d."""

from importlib.metadata import version
from typing import Any

import cc3d
import numpy as np
from numpy.typing import NDArray
from ours import Cells, Peer, compare


def label(cells: Cells, neighbours: int) -> NDArray[Any]:
    """As an array of `bool`, which cc3d labels by its faster method for binary images."""
    connectivity: Any = neighbours
    return np.asarray(cc3d.connected_components(cells.view(np.bool_), connectivity=connectivity))


def main() -> None:
    peer = Peer(f"cc3d {version('connected-components-3d')}", label)
    for neighbours in (6, 26):
        compare(peer, (256, 256, 256), neighbours, rounds=5)


if __name__ == "__main__":
    main()
