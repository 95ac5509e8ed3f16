//! Reads the board and the pieces of `tile`, on any grid.

use std::collections::HashSet;
use std::error::Error;
use std::path::{Path, PathBuf};

use grid_core::text::{Geometry, GridKind, Sheet};
use grid_core::{Board, Cubes, Grid, Hexagons, Mask, Pos3, Size3, Squares};
use itertools::Itertools;
use polyomino::{Freedom, PieceSets, Pieces, Polyform, Puzzle, PuzzleError, SetError};

use super::flags::Flags;
use crate::failure::Failure;
use crate::input::{Input, Lettered};

/// A grid that files can be drawn on.
pub(super) trait TiledGrid: PieceSets {
    /// `None` if the drawing is on another grid.
    fn layout(geometry: &Geometry) -> Option<Self>;
}

impl TiledGrid for Squares {
    fn layout(geometry: &Geometry) -> Option<Self> {
        (*geometry == Geometry::Squares).then_some(Self)
    }
}

impl TiledGrid for Hexagons {
    fn layout(geometry: &Geometry) -> Option<Self> {
        match geometry {
            &Geometry::Hexagons(layout) => Some(layout),
            _ => None,
        }
    }
}

impl TiledGrid for Cubes {
    fn layout(geometry: &Geometry) -> Option<Self> {
        matches!(geometry, Geometry::Cubes { .. }).then_some(Self)
    }
}

enum Drawing {
    Plain(Sheet),
    Lettered(Lettered),
}

impl Drawing {
    fn geometry(&self) -> &Geometry {
        match self {
            Self::Plain(sheet) => &sheet.geometry,
            Self::Lettered(lettered) => &lettered.geometry,
        }
    }
}

/// The input, once the board has told which grid it is on.
pub(super) struct Files<'a> {
    flags: &'a Flags,
    input: Input<'a>,
    board: Drawing,
}

impl<'a> Files<'a> {
    pub(super) fn open(flags: &'a Flags) -> Result<Self, Failure> {
        let path = flags.board.as_path();
        let paths = flags.pieces.iter().map(PathBuf::as_path).chain([path]);
        let mut input = Input::new(&flags.io, &paths.collect_vec())?
            .max_cells(Puzzle::MAX_CELLS)
            .with_grid(&flags.grid);
        let board = if let Some(sides) = sides(path) {
            let board = open_board(&sides, flags.grid.kind());
            Drawing::Plain(board.map_err(|cause| Failure::in_file(path, cause))?)
        } else if flags.letters {
            let boards = input.lettered(path)?.into_iter().exactly_one();
            let surplus = "there are several grids, and only one board is wanted";
            Drawing::Lettered(boards.map_err(|_| Failure::in_file(path, surplus))?)
        } else {
            Drawing::Plain(input.one(path)?)
        };
        if let Geometry::Cubes { .. } = board.geometry() {
            input.set_grid(GridKind::Cube);
        }
        Ok(Self {
            flags,
            input,
            board,
        })
    }

    pub(super) fn geometry(&self) -> &Geometry {
        self.board.geometry()
    }

    pub(super) fn into_puzzle<G: TiledGrid>(mut self) -> Result<Puzzle<G>, Failure> {
        let flags = self.flags;
        let freedom = match (G::DIMENSIONS, flags.no_flip) {
            (3, true) => {
                return Err(Failure::new(
                    "--no-flip has no meaning on cubes, which never flip",
                ));
            }
            (3, false) | (_, true) => Freedom::OneSided,
            (_, false) => Freedom::Free,
        };
        let mut pieces = Pieces::new();
        for source in &flags.pieces {
            pieces = pieces.and(self.pieces(source, freedom)?);
        }
        if flags.repeat {
            pieces = pieces.repeated();
        }
        let path = &flags.board;
        let puzzle = match self.board {
            Drawing::Plain(sheet) => Puzzle::on(solid_cells(path, &sheet)?, &pieces, freedom),
            Drawing::Lettered(board) => {
                Puzzle::from_letters(&letters(path, board)?, &pieces, freedom)
            }
        };
        let puzzle = puzzle.map_err(|error| Failure::in_file(path, error))?;
        self.input.accept();
        Ok(if flags.use_all {
            puzzle.using_all()
        } else {
            puzzle
        })
    }

    /// Those of one `--pieces`: a set, a shape or a file.
    fn pieces<G: TiledGrid>(
        &mut self,
        source: &Path,
        freedom: Freedom,
    ) -> Result<Pieces<G>, Failure> {
        let word = source.to_string_lossy();
        let is_file = source == Path::new("-") || source.exists();
        match Pieces::set(&word, freedom) {
            Ok(pieces) => Ok(pieces),
            Err(SetError::UnknownSet) if is_file => self.drawn_pieces(source),
            Err(SetError::UnknownSet) if is_shape(&word) => {
                let shape = shape(&word).map_err(|cause| Failure::in_file(source, cause))?;
                Ok(Pieces::new().with(shape, 1))
            }
            Err(error @ SetError::UnknownSet) => Err(Failure::in_file(
                source,
                format_args!("no such file, no shape such as '##/#.', and {error}"),
            )),
            Err(error @ SetError::OtherGrid(_)) => Err(Failure::in_file(
                source,
                format_args!("{error}; --grid says what a board is made of"),
            )),
            Err(error) => Err(Failure::in_file(source, error)),
        }
    }

    fn drawn_pieces<G: TiledGrid>(&mut self, path: &Path) -> Result<Pieces<G>, Failure> {
        let mut pieces = Pieces::new();
        if self.flags.letters {
            for drawing in self.input.lettered(path)? {
                pieces = pieces.and(Pieces::from_letters(&letters(path, drawing)?));
            }
        } else {
            for sheet in self.input.all(path)? {
                pieces = pieces.and(Pieces::from_drawing(
                    &solid_cells(path, &sheet)?,
                    &sheet.label,
                ));
            }
        }
        if pieces.is_empty() {
            return Err(Failure::in_file(
                path,
                "there are no pieces: no cell is solid",
            ));
        }
        let bare = |text: &str| {
            text.trim_matches(|mark: char| !mark.is_alphanumeric())
                .to_owned()
        };
        let names: HashSet<String> = (0..pieces.len())
            .map(|piece| bare(pieces.name(piece)))
            .collect();
        self.input
            .use_titles(path, |title| names.contains(&bare(title)));
        Ok(pieces)
    }
}

/// The cells of a drawing on the grid that it is drawn on.
fn on_grid<G: TiledGrid, T>(
    path: &Path,
    geometry: &Geometry,
    values: Grid<T>,
) -> Result<Board<G, T>, Failure> {
    let layout = G::layout(geometry).ok_or_else(|| {
        Failure::in_file(
            path,
            "it is on another grid than the board; --grid holds for both",
        )
    })?;
    let layers = match *geometry {
        Geometry::Cubes { layers } => layers,
        _ => 1,
    };
    let size = Size3::new(
        layers,
        values.size().height() / layers,
        values.size().width(),
    );
    Board::from_values(layout, size, values.into_values())
        .map_err(|error| Failure::in_file(path, error))
}

fn solid_cells<G: TiledGrid>(path: &Path, sheet: &Sheet) -> Result<Board<G, bool>, Failure> {
    on_grid(path, &sheet.geometry, sheet.mask.map(|solid| solid))
}

fn letters<G: TiledGrid>(path: &Path, drawing: Lettered) -> Result<Board<G, char>, Failure> {
    on_grid(path, &drawing.geometry, drawing.letters)
}

/// The numbers of a size such as `6x10` or `3x4x5`, or `None` for the name of a file.
fn sides(board: &Path) -> Option<Vec<usize>> {
    let number = |side: &str| {
        let is_number = !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| side.parse().unwrap_or(usize::MAX))
    };
    let sides: Vec<usize> = board
        .to_str()?
        .split(['x', 'X', '×'])
        .map(number)
        .collect::<Option<_>>()?;
    (sides.len() > 1).then_some(sides)
}

fn open_board(sides: &[usize], grid: Option<GridKind>) -> Result<Sheet, String> {
    let [layers, height, width] = match (sides, grid) {
        (&[height, width], _) => [1, height, width],
        (&[layers, height, width], None | Some(GridKind::Cube)) => [layers, height, width],
        _ => return Err("a size has two sides, or on cubes three".into()),
    };
    if sides.contains(&0) {
        return Err("there are no cells".into());
    }
    let size = Size3::try_new(layers, height, width)
        .map(Size3::stacked)
        .filter(|size| size.area() <= Puzzle::MAX_CELLS)
        .ok_or_else(|| PuzzleError::TooLarge.to_string())?;
    let mut board = Sheet::from(Mask::new(size));
    if grid == Some(GridKind::Hex) {
        board.geometry = Geometry::Hexagons(Hexagons::OddRows);
    } else if grid == Some(GridKind::Cube) || sides.len() == 3 {
        board.geometry = Geometry::Cubes { layers };
    }
    Ok(board)
}

/// Whether a word is rows of cells. One such as `11` or `x` is more likely a mistyped name.
fn is_shape(word: &str) -> bool {
    word.contains(['#', '█', '/']) && word.chars().all(|mark| "#█1Xx.0/".contains(mark))
}

/// The shape of rows joined by `/`, and on cubes of layers joined by `//`.
fn shape<G: TiledGrid>(word: &str) -> Result<Polyform<G>, Box<dyn Error>> {
    let mut cells = Vec::new();
    for (layer, rows) in word.split("//").enumerate() {
        if layer > 0 && G::DIMENSIONS < 3 {
            return Err("`//` parts layers, which only cubes have".into());
        }
        for cell in Mask::from_slashed(rows)?.solid_cells() {
            cells.push(G::default().cell_at(Pos3::new(layer as i32, cell.row, cell.col)));
        }
    }
    Ok(Polyform::new(cells)?)
}
