from pathlib import Path
from typing import Any

import gridsolve as gs
import numpy as np
import pytest


def saved(folder: Path, text: str, name: str = "grid.txt") -> Path:
    file = folder / name
    file.write_text(text)
    return file


def test_a_file_serves_as_a_grid(tmp_path: Path) -> None:
    file = saved(tmp_path, "Level 1\n.#.\n...\n")
    assert gs.label(str(file))[1] == 1
    assert gs.Terrain(solid=file).path((0, 0), (0, 2)).cost == 4
    assert gs.count_tilings(file, "pentominoes") == 1
    sheet = gs.read(file)
    assert np.asarray(sheet).tolist() == [[False, True, False], [False] * 3]
    assert len(sheet.notes) == 1


def test_keywords_say_what_values_mean(tmp_path: Path) -> None:
    file = saved(tmp_path, "5,7,9\n9,5,5\n")
    assert gs.read(file, solid=[7, 9]).cells.tolist() == [[False, True, True], [True, False, False]]
    assert gs.read(file, floor="5-7").cells.sum() == 2
    assert gs.Terrain(costs=file)[0, 1] == 7
    assert gs.regions(file, labels=True)["value"].tolist() == [5, 7, 9, 9, 5]
    with pytest.raises(ValueError, match=r"grid\.txt.*line 1"):
        gs.label(file)


def test_marks_pose_a_route(tmp_path: Path) -> None:
    route = gs.route(solid=saved(tmp_path, "#S.G\n#S..\n"))
    assert route.poses is not None
    assert (route.steps, route.poses[0].tolist()) == (2, [[0, 1], [1, 1]])


def test_a_file_holds_many_pieces(tmp_path: Path) -> None:
    tiling = gs.tile((2, 3), saved(tmp_path, "##.#\n##.#\n"))
    assert sorted(len(piece.cells) for piece in tiling.placements) == [2, 4]


def test_scenarios_give_a_fleet_its_trips(tmp_path: Path) -> None:
    lines = ["version 1", "0\tm.map\t3\t2\t0\t0\t2\t0\t2", "0\tm.map\t3\t2\t0\t1\t1\t1\t1"]
    scen = saved(tmp_path, "\n".join(lines))
    (path,) = gs.fleet(solid=np.zeros((2, 3)), scen=scen, first=1).paths
    assert path.tolist() == [[0, 0], [0, 1], [0, 2]]


def test_a_ros_map_gives_the_frame_and_keeps_unknown_space_closed(tmp_path: Path) -> None:
    row = bytes([254, 254, 254, 205, 254, 254])
    (tmp_path / "map.pgm").write_bytes(b"P5 6 2 255\n" + row * 2)
    fields = "image: map.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\n"
    file = saved(tmp_path, fields + "occupied_thresh: 0.65\nfree_thresh: 0.196\n", "map.yaml")
    trip: dict[str, Any] = {"radius": 0.2, "start": (-0.5, 2.5, 0), "goal": (1.5, 2.5)}
    with pytest.raises(gs.Unsolvable):
        gs.drive(file, **trip)
    assert gs.drive(file, unknown="open", **trip).length == pytest.approx(2)
    with pytest.raises(ValueError, match="gives the resolution"):
        gs.drive(file, resolution=1, **trip)
