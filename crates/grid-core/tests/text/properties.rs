use fastrand::Rng;
use grid_core::text::{
    Alphabet, Cause, Content, Doubt, Form as Split, GridKind, Reader, lettered_maze,
};
use grid_core::{Grid, Mask, Pos, Size, sok};
use itertools::{Itertools, iproduct};

#[derive(Clone, Copy)]
struct Form {
    /// How an open cell is spelt, and a solid one.
    cells: [&'static str; 2],
    between_cells: &'static str,
    between_rows: &'static str,
    /// The rows go in at `%`, the height at `H` and the width at `W`.
    frame: &'static str,
}

const fn form(
    cells: [&'static str; 2],
    between_cells: &'static str,
    between_rows: &'static str,
    frame: &'static str,
) -> Form {
    Form {
        cells,
        between_cells,
        between_rows,
        frame,
    }
}

const FORMS: [Form; 20] = [
    form(["0", "1"], "", "\n", "%"),
    form([".", "#"], "", "\r\n", "\u{FEFF}Level 1\r\n%\r\n"),
    form([".", "█"], "", "\r\r", "%"),
    form([".", "x"], " ", " \n  ", "```\n  %\n```"),
    form([" ", "#"], "", "\n", "%\n"),
    form(["0", "1"], "\t", "\n", "H W\n%"),
    form(["0", "1"], "", "\n", "W H\n%"),
    form(["0.0", "1.0"], ",", "\n", "%"),
    form(["\"FALSE\"", "\"True\""], ";", "\n", "%"),
    form(["", "X"], ",", "\n", "%"),
    form(["", "X"], "\t", "\n", "%"),
    form(["0", "1"], " | ", " |\n| ", "| % |"),
    form(["0", "1"], ",", "],[", "[[%]]"),
    form(["0", "1"], ", ", "]\n[", "[%]"),
    form(["0.", "1."], " ", "]\n [", "[[%]]"),
    form([".", "#"], "", "\",\n\"", "rows = [\"%\"]"),
    form(["0", "1"], ", ", "},\n{", "int b[H][W] = {{%}};"),
    form(
        ["false", "true"],
        ", ",
        "), listOf(",
        "val b = listOf(listOf(%))",
    ),
    form(["'.'", "'#'"], ", ", "], vec![", "let b = vec![vec![%]];"),
    form(
        [".", "@"],
        "",
        "\n",
        "type octile\nheight H\nwidth W\nmap\n%\n",
    ),
];

impl Form {
    fn spell(self, mask: &Mask) -> Grid<String> {
        mask.map(|is_solid| self.cells[usize::from(is_solid)].into())
    }

    fn write(self, cells: &Grid<String>) -> String {
        let rows = cells
            .rows()
            .map(|row| row.join(self.between_cells))
            .join(self.between_rows);
        self.frame
            .replace('H', &cells.size().height().to_string())
            .replace('W', &cells.size().width().to_string())
            .replace('%', &rows)
    }
}

/// At least 2×4, with a solid cell in its last column and an open one in its first.
fn random_mask(rng: &mut Rng) -> Mask {
    let scale = if rng.bool() { 1 } else { 16 };
    let size = Size::new(rng.usize(2..6), rng.usize(4..9) * scale);
    let share_solid = rng.f32();
    let mut mask = Mask::from_fn(size, |_| rng.f32() < share_solid);
    mask.set(size.last().unwrap(), true);
    mask.set(Pos::new(size.height() as i32 - 1, 0), false);
    mask
}

#[test]
fn a_grid_reads_back_from_every_form() {
    let mut rng = Rng::with_seed(1);
    for (_, form) in iproduct!(0..150, FORMS) {
        let mask = random_mask(&mut rng);
        let text = form.write(&form.spell(&mask));
        let could_be_spaced =
            form.cells[0] == " " && mask.solid_cells().map(|cell| cell.col % 2).all_equal();
        if could_be_spaced {
            let error = text.parse::<Mask>().unwrap_err();
            assert_eq!(error.cause(), &Cause::Ambiguous(Doubt::BlankColumns));
        } else {
            assert_eq!(text.parse(), Ok(mask), "{text:?}");
        }
    }
}

/// With a dot or a digit a drawing is none, and then its spaces may indent rows, or part fields.
fn could_be_other_rows(drawing: &str) -> bool {
    drawing.lines().all(|line| line.starts_with(' ')) || drawing.trim().lines().count() == 1
}

#[test]
fn changing_one_character_of_a_cell_is_an_error_or_changes_that_cell_alone() {
    let strays = "01.#Xx█29oOlaTS-_*?@é=:/+\0[]{}()'\"".chars().collect_vec();
    let mut rng = Rng::with_seed(2);
    let mut changed = 0;
    for (_, form) in iproduct!(0..600, FORMS) {
        let mut mask = random_mask(&mut rng);
        let cell = mask.size().cell(rng.usize(..mask.size().area()));
        let stray = *rng.choice(&strays).unwrap();
        let mut cells = form.spell(&mask);
        let mut spelling = cells[cell].chars().collect_vec();
        let at = rng.usize(..spelling.len().max(1));
        spelling.splice(at..spelling.len().min(at + 1), [stray]);
        cells[cell] = spelling.into_iter().collect();

        let text = form.write(&cells);
        let Ok(read) = text.parse::<Mask>() else {
            continue;
        };
        if form.cells[0] == " " && "01.".contains(stray) && could_be_other_rows(&text) {
            continue;
        }
        let is_solid = read.is_solid(cell);
        if is_solid != mask[cell] {
            let spellings = if is_solid { "1#Xx█@oOT" } else { "0.S" };
            assert!(spellings.contains(stray), "{text:?}");
            changed += 1;
        }
        mask.set(cell, is_solid);
        assert_eq!(read, mask, "{text:?}");
    }
    assert!(changed > 300);
}

fn random_reader(rng: &mut Rng) -> Reader {
    let mut reader = Reader::new().marks(rng.bool()).thin_walls(true);
    if rng.u8(..4) == 0 {
        reader = reader.solid("1,#".into());
    }
    if rng.u8(..4) == 0 {
        reader = reader.content(
            rng.choice([Content::Weights, Content::Labels, Content::Letters])
                .unwrap(),
        );
    }
    if rng.u8(..4) == 0 {
        reader = reader.grid(rng.choice([GridKind::Hex, GridKind::Cube]).unwrap());
    }
    if rng.u8(..8) == 0 {
        reader = reader.form(
            rng.choice([Split::Chars, Split::Fields, Split::Spaced])
                .unwrap(),
        );
    }
    reader
}

/// A grid in this form, a maze or nothing, with a few characters replaced by scraps of syntax.
fn mangled_text(rng: &mut Rng, form: Form) -> String {
    const SCRAPS: &str = "0~1~.~#~X~ ~\t~\n~\r~\n\n~,~;~[~]~{~}~(~)~\"~'~\\~=~:~/*~*/~//~█~\u{A0}~“~”~é~S~G~2~10~-~e~\
        map~vec!~.T~```~+~|~start~@~type a\nheight 1\n";
    let scraps = SCRAPS.split('~').collect_vec();
    let mut text = match rng.u8(..6) {
        0 => "+-+--+\n|S   |\n+ +--+\n  |G |\n+-+--+"
            .chars()
            .collect_vec(),
        1 | 2 => Vec::new(),
        _ => form
            .write(&form.spell(&random_mask(rng)))
            .chars()
            .collect_vec(),
    };
    for _ in 0..rng.usize(..8) {
        let start = rng.usize(..=text.len());
        let end = text.len().min(start + rng.usize(..3));
        text.splice(start..end, rng.choice(&scraps).unwrap().chars());
    }
    text.into_iter().collect()
}

#[test]
fn no_text_makes_a_reader_panic() {
    let mut rng = Rng::with_seed(3);
    let mut read = 0;
    for (_, form) in iproduct!(0..1500, FORMS) {
        let text = mangled_text(&mut rng, form);
        let reader = random_reader(&mut rng);
        let alphabet = Alphabet::of("#. 1").padded(rng.bool());
        let refusals = [
            reader.one(&text).err().map(|error| error.to_string()),
            reader.all(&text).err().map(|error| error.to_string()),
            alphabet.all(&text).err().map(|error| error.to_string()),
            lettered_maze(&text).err().map(|error| error.to_string()),
            Mask::from_slashed(&text)
                .err()
                .map(|error| error.to_string()),
            sok::level(&text, 1).err().map(|error| error.to_string()),
        ];
        for refusal in refusals {
            match refusal {
                Some(message) => assert!(!message.contains(char::is_control), "{text:?}"),
                None => read += 1,
            }
        }
    }
    assert!(read > 5000);
}
