# Every array that is passed in is aligned and C-contiguous.

import os
from collections.abc import Sequence
from typing import Any, Self, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

from ._errors import Stopped
from ._files import Content, GridName

__all__ = [
    "MAX_CELLS",
    "MAX_TILED_CELLS",
    "VERSION",
    "Drawing",
    "Job",
    "Map",
    "Puzzle",
    "Regions",
    "Terrain",
    "default_memory_cap",
    "draw",
    "drive",
    "fill",
    "fleet",
    "is_set",
    "parse_bytes",
    "parse_shape",
    "read",
    "read_scenarios",
    "route",
]

_Cell: TypeAlias = Sequence[float] | NDArray[Any]
_Cells: TypeAlias = Sequence[_Cell] | NDArray[Any]
_Letters: TypeAlias = tuple[NDArray[np.uint32], GridName]

VERSION: str
MAX_CELLS: int
MAX_TILED_CELLS: int

@final
class Job:
    def __new__(
        cls, timeout: float | None, max_states: int | None, max_memory: int | None
    ) -> Self: ...

def default_memory_cap() -> int | None: ...
def parse_bytes(text: str) -> int: ...

@final
class Map:
    def __new__(cls, solid: NDArray[np.uint8], grid: GridName) -> Self: ...

@final
class Drawing:
    def svg(self, caption: str) -> str: ...

def draw(
    map: Map, costs: NDArray[np.float64], path: _Cells, goals: _Cells, caption: str
) -> str: ...

@type_check_only
class ReadOptions(TypedDict):
    content: Content
    grid: GridName | None
    solid: str | None
    floor: str | None
    form: str | None
    skip: int | None
    threshold: int | None
    layer: str | None
    unknown_is_open: bool
    marks: bool
    many: bool

@type_check_only
class FileGrid(TypedDict):
    cells: NDArray[Any]
    grid: GridName
    title: str
    starts: NDArray[np.int64]
    goals: NDArray[np.int64]

@type_check_only
class Scan(TypedDict):
    unknown: NDArray[np.bool_]
    resolution: float
    origin: tuple[float, float]
    yaw: float

@type_check_only
class File(TypedDict):
    grids: list[FileGrid]
    notes: list[str]
    names_an_end: bool
    scan: Scan | None

def read(path: str | os.PathLike[str], options: ReadOptions) -> File: ...
def parse_shape(text: str) -> NDArray[np.bool_]: ...
def read_scenarios(
    path: str | os.PathLike[str], height: int, width: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...

@type_check_only
class RegionOptions(TypedDict):
    open: bool
    diagonal: bool
    wrap: bool
    min_area: int

@final
class Regions:
    def __new__(
        cls, map: Map, values: NDArray[np.int64] | None, options: RegionOptions
    ) -> Self: ...
    def count(self) -> int: ...
    def labels(self) -> NDArray[np.uint32]: ...
    def columns(self) -> dict[str, NDArray[Any]]: ...
    def svg(self, caption: str) -> str: ...

@final
class Terrain:
    def __new__(
        cls, weights: NDArray[np.float32], grid: GridName, diagonal: bool, cut_corners: bool
    ) -> Self: ...
    def weight(self, cell: _Cell) -> float | None: ...
    def weights(self) -> NDArray[np.float64]: ...
    def set(self, cell: _Cell, weight: float | None) -> None: ...
    def path(
        self, start: _Cell, goals: _Cells, nearest: bool, job: Job
    ) -> tuple[NDArray[np.int64], float, bool]: ...
    def field(self, goals: NDArray[np.float64], job: Job) -> NDArray[np.float64]: ...
    def costs(
        self, starts: NDArray[np.float64], goals: NDArray[np.float64], job: Job
    ) -> NDArray[np.float64]: ...

@type_check_only
class Filled(TypedDict):
    pieces: NDArray[np.int64]
    holes: NDArray[np.int64]
    fits: NDArray[np.int64]
    drawing: Drawing

def fill(board: Map, table: Map, flip: bool) -> Filled: ...

@type_check_only
class Set(TypedDict):
    set: str

@type_check_only
class Shape(TypedDict):
    shape: _Letters
    name: str | None

@type_check_only
class SolidRegions(TypedDict):
    regions: _Letters
    title: str

@type_check_only
class Lettered(TypedDict):
    lettered: _Letters

@type_check_only
class Problem(TypedDict):
    board: _Letters
    pieces: list[Set | Shape | SolidRegions | Lettered]
    flip: bool
    repeat: bool
    use_all: bool

@type_check_only
class Tiled(TypedDict):
    labels: NDArray[np.int32]
    names: list[str]
    unused: list[str]
    optimal: bool
    drawing: Drawing

@type_check_only
class Listed(TypedDict):
    tilings: list[Tiled]
    complete: bool

@final
class Puzzle:
    def __new__(cls, problem: Problem) -> Self: ...
    def find(self, job: Job) -> Tiled: ...
    def pack(self, job: Job) -> Tiled: ...
    def count(self, distinct: bool, job: Job) -> bytes: ...
    def list(self, most: int, distinct: bool, job: Job) -> Listed: ...

def is_set(name: str) -> bool: ...

@type_check_only
class RouteOptions(TypedDict):
    start: _Cell
    goal: _Cell | None
    turns: bool
    engine: str
    poses: bool

@type_check_only
class Routed(TypedDict):
    engine: str
    moves: list[dict[str, Any]]
    poses: NDArray[np.int64] | None
    drawing: Drawing

def route(map: Map, body: Map, options: RouteOptions, job: Job) -> Routed: ...

@type_check_only
class FleetOptions(TypedDict):
    starts: _Cells
    goals: _Cells
    improve: float | None
    optimal: bool

@type_check_only
class Planned(TypedDict):
    paths: list[NDArray[np.int64]]
    sum_of_costs: int
    makespan: int
    lower_bound: int
    optimal: bool
    stop: Stopped | None
    drawing: Drawing

def fleet(map: Map, options: FleetOptions, job: Job) -> Planned: ...

@type_check_only
class DriveOptions(TypedDict):
    body: float | tuple[float, float] | list[list[float]]
    resolution: float
    origin: tuple[float, float]
    unit: str
    start: list[float]
    start_heading: float
    goal: list[float]
    goal_heading: float | None
    clearance: float
    keep_away: float
    turning_radius: float | None
    turn_cost: float | None
    reverse_cost: float | None
    lattice: bool

@type_check_only
class Driven(TypedDict):
    waypoints: NDArray[np.float64]
    cost: float
    length: float
    stop: Stopped | None
    drawing: Drawing

def drive(map: Map, unknown: Map | None, options: DriveOptions, job: Job) -> Driven: ...
