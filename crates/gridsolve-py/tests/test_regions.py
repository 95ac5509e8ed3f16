from collections.abc import Callable
from typing import Any

import gridsolve as gs
import numpy as np
import pytest
from drawn import drawn

IMAGE = drawn(
    "##..#",
    "..#.#",
    "#...#",
)
LABELS = [[1, 1, 0, 0, 2], [0, 0, 3, 0, 2], [4, 0, 0, 0, 2]]


def unaligned(image: Any) -> Any:
    return np.frombuffer(b"\0" + image.astype(float).tobytes(), offset=1).reshape(image.shape)


FORMS: list[Callable[[Any], Any]] = [
    np.asfortranarray,
    unaligned,
    lambda image: image.tolist(),
    lambda image: image[::-1].copy()[::-1],
    lambda image: image.repeat(2, axis=1)[:, ::2],
    lambda image: image * np.int8(-1),
    lambda image: image * np.float16(0.25),
    lambda image: (image * 256).astype(">u2"),
    lambda image: (image * np.uint8(2)).view(bool),
    lambda image: np.ma.array(np.ones(image.shape), mask=~image),
]


@pytest.mark.parametrize("form", FORMS)
def test_any_array_serves_and_is_not_changed(form: Callable[[Any], Any]) -> None:
    image = form(IMAGE)
    before = np.array(image)
    labels, count = gs.label(image)
    assert (labels.tolist(), count, labels.dtype.name) == (LABELS, 4, "int32")
    assert gs.regions(image)["area"].tolist() == [2, 3, 1, 1]
    assert np.array_equal(image, before)


@pytest.mark.parametrize("shape", [(0, 0), (0, 4), (4, 0), (0, 2, 2), (2, 0, 2), (2, 2, 0)])
def test_an_empty_image_has_no_regions(shape: tuple[int, ...]) -> None:
    labelling = gs.label(np.zeros(shape))
    assert (labelling[0].shape, labelling[1]) == (shape, 0)
    assert len(gs.regions(np.zeros(shape))["area"]) == 0
    assert "<svg" in labelling.svg()


@pytest.mark.parametrize(
    ("keywords", "areas"),
    [
        ({"diagonal": True}, [3, 3, 1]),
        ({"wrap": True}, [6, 1]),
        ({"min_area": 2}, [2, 3]),
        ({"open": True}, [8]),
        ({"grid": "hex"}, [2, 3, 1, 1]),
        ({"grid": "hex-even-rows"}, [3, 3, 1]),
    ],
)
def test_keywords_choose_the_regions(keywords: dict[str, Any], areas: list[int]) -> None:
    assert gs.regions(IMAGE, **keywords)["area"].tolist() == areas
    assert gs.label(IMAGE, **keywords)[1] == len(areas)


def test_a_ring_has_a_hole() -> None:
    table = gs.regions(drawn(".###", ".#.#", ".###"))
    assert {name: column.item() for name, column in table.items()} == {
        "area": 8,
        "top": 0,
        "left": 1,
        "height": 3,
        "width": 3,
        "centroid_row": 1,
        "centroid_col": 2,
        "perimeter": 16,
        "sides": 8,
        "holes": 1,
    }


def test_cubes_join_at_corners_only_with_diagonal() -> None:
    volume = [drawn("#.", ".."), drawn("..", ".#")]
    assert gs.regions(volume)["layer"].tolist() == [0, 1]
    assert gs.regions(volume, diagonal=True)["depth"].tolist() == [2]


def test_a_label_image_is_parted_by_value() -> None:
    table = gs.regions([[7, 7, -2], [0, -2, 7]], labels=True)
    assert table["value"].tolist() == [7, -2, -2, 7]
    assert table["area"].tolist() == [2, 1, 1, 1]


def test_a_masked_cell_is_in_no_region() -> None:
    hidden = [[False, True, False]]
    assert gs.label(np.ma.array([[1, 1, 1]], mask=hidden))[1] == 2
    assert gs.label(np.ma.array([[0, 0, 0]], mask=hidden), open=True)[1] == 2
    assert gs.label(list(np.ma.array([[1, 1, 1]], mask=hidden)))[1] == 2


def test_values_come_back_in_the_native_byte_order() -> None:
    values = gs.regions(np.array([[1, 300]], ">i2"), labels=True)["value"]
    assert values.dtype.isnative and values.tolist() == [1, 300]
