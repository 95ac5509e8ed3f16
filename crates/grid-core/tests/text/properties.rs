use fastrand::Rng;
use grid_core::text::{Alphabet, Reader};
use grid_core::{Mask, Pos, Size};
use itertools::{Itertools, iproduct};

/// How cells are spelt, what stands between cells and between rows, and the frame that the rows go into at `%`.
type Form = ([&'static str; 2], &'static str, &'static str, &'static str);

const FORMS: [Form; 20] = [
    (["0", "1"], "", "\n", "%"),
    ([".", "#"], "", "\r\n", "\u{FEFF}Level 1\r\n%\r\n"),
    ([".", "█"], "", "\r\r", "%"),
    ([".", "x"], " ", " \n  ", "```\n  %\n```"),
    ([" ", "#"], "", "\n", "%\n"),
    (["0", "1"], "\t", "\n", "H W\n%"),
    (["0", "1"], "", "\n", "W H\n%"),
    (["0.0", "1.0"], ",", "\n", "%"),
    (["\"FALSE\"", "\"True\""], ";", "\n", "%"),
    (["", "X"], ",", "\n", "%"),
    (["", "X"], "\t", "\n", "%"),
    (["0", "1"], " | ", " |\n| ", "| % |"),
    (["0", "1"], ",", "],[", "[[%]]"),
    (["0", "1"], ", ", "]\n[", "[%]"),
    (["0.", "1."], " ", "]\n [", "[[%]]"),
    ([".", "#"], "", "\",\n\"", "rows = [\"%\"]"),
    (["0", "1"], ", ", "},\n{", "int b[H][W] = {{%}};"),
    (
        ["false", "true"],
        ", ",
        "), listOf(",
        "val b = listOf(listOf(%))",
    ),
    (["'.'", "'#'"], ", ", "], vec![", "let b = vec![vec![%]];"),
    (
        [".", "@"],
        "",
        "\n",
        "type octile\nheight H\nwidth W\nmap\n%\n",
    ),
];

/// At least 2×4, with a solid cell in its last column and an open one in its first.
fn random_mask(rng: &mut Rng) -> Mask {
    let (size, solid) = (
        Size::new(rng.usize(2..6), rng.usize(4..9) * rng.usize(1..3).pow(4)),
        rng.f32(),
    );
    let mut mask = Mask::from_fn(size, |_| rng.f32() < solid);
    mask.set(size.last().unwrap(), true);
    mask.set(Pos::new(size.height() as i32 - 1, 0), false);
    mask
}

fn write(mask: &Mask, (cells, gap, row_gap, frame): Form, odd_one: Option<(Pos, &str)>) -> String {
    let mut spelt = mask.map(|solid| cells[usize::from(solid)]);
    odd_one.inspect(|&(cell, spelling)| spelt[cell] = spelling);
    let frame = frame
        .replace('H', &mask.size().height().to_string())
        .replace('W', &mask.size().width().to_string());
    frame.replace('%', &spelt.rows().map(|row| row.join(gap)).join(row_gap))
}

#[test]
fn a_grid_reads_back_from_every_form() {
    let mut rng = Rng::with_seed(1);
    for (_, form) in iproduct!(0..150, FORMS) {
        let mask = random_mask(&mut rng);
        let text = write(&mask, form, None);
        assert_eq!(text.parse(), Ok(mask), "{text:?}");
    }
}

#[test]
fn changing_one_character_of_a_cell_is_an_error_or_changes_that_cell_alone() {
    let mut rng = Rng::with_seed(2);
    let mut changed = 0;
    for (_, form) in iproduct!(0..600, FORMS) {
        let mut mask = random_mask(&mut rng);
        let cell = mask.size().cell(rng.usize(..mask.size().area()));
        let mut spelling = form.0[usize::from(mask[cell])].chars().collect_vec();
        let at = rng.usize(..spelling.len().max(1));
        let stray = rng
            .choice("01.#Xx█29oOlaTS-_*?@é=:/+\0[]{}()'\"".chars().collect_vec())
            .unwrap();
        spelling.splice(at..spelling.len().min(at + 1), [stray]);
        let text = write(
            &mask,
            form,
            Some((cell, &spelling.iter().collect::<String>())),
        );
        if let Ok(read) = text.parse::<Mask>() {
            let is_solid = read.is_solid(cell);
            changed += usize::from(is_solid != mask[cell]);
            assert!(
                is_solid == mask[cell]
                    || if is_solid { "1#Xx█@oOT" } else { "0.S" }.contains(stray),
                "{text:?}"
            );
            mask.set(cell, is_solid);
            assert_eq!(read, mask, "{text:?}");
        }
    }
    assert!(changed > 300);
}

#[test]
fn no_text_makes_a_reader_panic() {
    let scraps = "0|1|.|#|X| |\t|\n|\r|\n\n|,|;|[|]|{|}|(|)|\"|'|\\|=|:|/*|*/|//|█|\u{A0}|“|”|é|S|G|2|10|-|e|map|vec!|.T|```|type a\nheight 1\n".split('|').collect_vec();
    let mut rng = Rng::with_seed(3);
    let mut read = 0;
    for (_, form) in iproduct!(0..1500, FORMS) {
        let mut text = if rng.bool() {
            write(&random_mask(&mut rng), form, None)
                .chars()
                .collect_vec()
        } else {
            Vec::new()
        };
        for _ in 0..rng.usize(..8) {
            let at = rng.usize(..=text.len());
            text.splice(
                at..text.len().min(at + rng.usize(..3)),
                rng.choice(&scraps).unwrap().chars(),
            );
        }
        let text: String = text.into_iter().collect();
        let reader = Reader::new().marks(rng.bool());
        let own = Alphabet::new(|mark| "#. 1".contains(mark).then_some(mark)).padded(rng.bool());
        for error in [
            reader.one(&text).err(),
            reader.all(&text).err(),
            own.all(&text).err(),
            Mask::from_slashed(&text).err(),
        ] {
            read += usize::from(error.is_none());
            assert!(
                error.is_none_or(|error| !error.to_string().contains(char::is_control)),
                "{text:?}"
            );
        }
    }
    assert!(read > 5000);
}
