//! Labels that tell the pieces apart in a picture, which shows four characters of each.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

const WIDTH: usize = 4;

/// A name, and whether several pieces can bear it. Those need one character to tell them apart.
#[derive(Clone, Copy)]
pub(super) struct Name<'a> {
    pub(super) text: &'a str,
    pub(super) is_shared: bool,
}

impl Name<'_> {
    fn width(self) -> usize {
        WIDTH - usize::from(self.is_shared)
    }

    fn beginning(self) -> String {
        squeezed(self.text).take(self.width()).collect()
    }
}

/// The labels of the names that are too long to be their own.
#[derive(Clone, Debug)]
pub(super) struct Labels {
    shortened: HashMap<String, String>,
}

impl Labels {
    /// The names must all differ.
    ///
    /// A long name is cut short. Of names that begin alike, the first letter is kept and then what
    /// follows their common part, as `P12` for `Piece 12`. Where that fails too, it is a code.
    pub(super) fn new(names: &[Name<'_>]) -> Self {
        let fits = |name: &Name<'_>| name.text.chars().count() <= name.width();
        let own = names.iter().filter(|name| fits(name));
        let mut taken: HashSet<String> = own.map(|name| name.text.into()).collect();
        let by_beginning = names.iter().into_group_map_by(|name| name.beginning());
        let common: HashMap<&String, usize> = by_beginning
            .iter()
            .filter(|(_, group)| group.len() > 1)
            .map(|(beginning, group)| (beginning, common_length(group)))
            .collect();
        let mut codes = (0..).map(code);
        let mut shortened = HashMap::new();
        for name in names.iter().filter(|name| !fits(name)) {
            let mut label = name.beginning();
            if let Some(&length) = common.get(&label) {
                let marks = squeezed(name.text)
                    .take(1)
                    .chain(squeezed(name.text).skip(length));
                label = marks.take(name.width()).collect();
            }
            while !taken.insert(label.clone()) {
                label = codes.next().unwrap_or_default();
            }
            shortened.insert(name.text.into(), label);
        }
        Self { shortened }
    }

    pub(super) fn of<'a>(&'a self, name: &'a str) -> &'a str {
        self.shortened.get(name).map_or(name, String::as_str)
    }
}

fn squeezed(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|mark| !mark.is_whitespace())
}

/// The characters that all names begin with, short of a number that they may continue.
fn common_length(names: &[&Name<'_>]) -> usize {
    let mut common = squeezed(names[0].text).collect_vec();
    for name in names {
        let pairs = common.iter().zip(squeezed(name.text));
        common.truncate(pairs.take_while(|&(&ours, theirs)| ours == theirs).count());
    }
    while common.last().is_some_and(char::is_ascii_digit) {
        common.pop();
    }
    common.len().max(1)
}

/// `A` to `Z`, then `AA`, `AB` and so on.
fn code(number: usize) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    match number / 26 {
        0 => last.into(),
        rest => format!("{}{last}", code(rest - 1)),
    }
}
