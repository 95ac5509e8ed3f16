//! The page's data. `.ci/pages` plays pages in a browser.

use grid_core::draw::{Film, Ink, Picture};
use grid_core::{Draw, Pos, Search, Size, StateSpace, Successors};

/// Counts up to 3, among endlessly many numbers.
struct Counter;

impl StateSpace for Counter {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        0
    }
    fn is_goal(&self, &number: &u64) -> bool {
        number == 3
    }
    fn successors(&self, &number: &u64, next: &mut Successors<u64, u64>) {
        next.extend([1, 7].map(|more| (number + more, number + more)));
    }
}

impl Draw for Counter {
    fn draw(&self, &number: &u64) -> Picture<'_> {
        Picture::new(Size::new(1, 9)).with(
            [Pos::new(0, (number % 9) as i32)],
            Ink::Piece(0),
            "<b>'",
        )
    }
}

#[test]
fn an_endless_space_makes_a_bounded_page_on_which_text_stays_text() {
    let plan = Search::new(&Counter).bfs().into_plan().unwrap();
    let name = |step: &u64| format!("</script><!--'\\{step:0200}");
    let page = Film::new(&Counter, &plan)
        .html("</title><b>", name)
        .unwrap();
    assert!((7_000_000..8_000_000).contains(&page.len()));
    assert_eq!(
        ["</script>", "</title>", "<b>", "<!--"].map(|markup| page.matches(markup).count()),
        [1, 1, 0, 0]
    );
}
