from typing import Any

import gridsolve as gs
import numpy as np
import pytest
from drawn import drawn


def test_a_piece_flips_into_its_hole_only_on_request() -> None:
    board = drawn("..#", "#..")
    table = drawn(".##", "##.")
    assert gs.fill(board, table).filled == 0
    (fit,) = gs.fill(board, table, flip=True).placements
    assert fit.flipped
    assert np.array_equal(fit.piece, np.argwhere(table))
    assert np.array_equal(fit.hole, np.argwhere(~board))


def test_empty_grids_fill_nothing() -> None:
    filling = gs.fill(np.zeros((0, 3)), [])
    assert (filling.filled, filling.placements) == (0, [])


def test_a_piece_of_a_list_is_labelled_by_its_place() -> None:
    pieces = [drawn("#####"), drawn("##"), drawn("###")]
    tiling = gs.tile(solid=drawn("...", "###", "..#"), pieces=pieces)
    assert tiling.labels.tolist() == [[3, 3, 3], [0, 0, 0], [2, 2, 0]]
    assert tiling.unused == ["1"]
    assert [(piece.number, len(piece.cells)) for piece in tiling.placements] == [(3, 3), (2, 2)]


def test_copies_have_numbers_of_their_own() -> None:
    assert gs.tile((1, 4), "dominoes", repeat=True).labels.tolist() == [[1, 1, 2, 2]]
    assert sorted(gs.tile((1, 4), ["##", "##"]).labels[0]) == [1, 1, 2, 2]


def test_a_dict_names_its_pieces() -> None:
    tiling = gs.tile((2, 2), {"corner": "##/#.", "dot": [[1]]})
    areas = {piece.name: len(piece.cells) for piece in tiling.placements}
    assert areas == {"corner": 3, "dot": 1}


def test_a_letter_on_the_board_is_already_placed() -> None:
    tiling = gs.tile(solid=["A..", "A.."], pieces=[["AA.BB", "...BB"]], letters=True)
    assert (tiling.labels.tolist(), tiling.names) == ([[1, 2, 2], [1, 2, 2]], {1: "A", 2: "B"})


@pytest.mark.parametrize(
    ("shape", "pieces", "keywords", "count"),
    [
        ((3, 20), "pentominoes", {}, 8),
        ((3, 20), "pentominoes", {"distinct": True}, 2),
        ((2, 100), "dominoes", {"repeat": True}, 573147844013817084101),
        ((3, 3, 3), "soma", {"distinct": True}, 240),
        ((2, 2, 2), ["##"], {"repeat": True}, 9),
        ((2, 2), ["##"], {"repeat": True, "grid": "hex"}, 2),
        ((2, 4), ["###/#..", "###/..#"], {}, 2),
        ((2, 4), ["###/#..", "###/..#"], {"no_flip": True}, 0),
        ((1, 2), ["##", "#"], {"use_all": True}, 0),
        ((0, 3), "pentominoes", {}, 1),
        ((2, 2), [], {}, 0),
    ],
)
def test_counts(shape: tuple[int, ...], pieces: Any, keywords: dict[str, Any], count: int) -> None:
    assert gs.count_tilings(shape, pieces, **keywords) == count


def test_a_list_of_tilings_tells_whether_it_is_complete() -> None:
    every = gs.tilings((2, 4), "dominoes", repeat=True)
    assert (len({tiling.labels.tobytes() for tiling in every}), every.complete) == (5, True)
    some = gs.tilings((2, 4), "dominoes", repeat=True, limit=2)
    assert (len(some), some.complete) == (2, False)


def test_a_packing_leaves_cells_bare() -> None:
    packing = gs.tile((3, 3), "dominoes", repeat=True, pack=True)
    assert (packing.covered, packing.optimal) == (8, True)


@pytest.mark.parametrize("search", [gs.tile, gs.tilings])
def test_no_tiling_has_a_reason(search: Any) -> None:
    with pytest.raises(gs.Unsolvable) as raised:
        search((3, 3), "dominoes", repeat=True)
    assert raised.value.reason == "area"


def test_a_bare_array_is_one_piece() -> None:
    assert gs.count_tilings((2, 2, 2), np.ones((2, 2, 2))) == 1
    assert gs.count_tilings((2, 4), np.ones((1, 2)), repeat=True) == 5
