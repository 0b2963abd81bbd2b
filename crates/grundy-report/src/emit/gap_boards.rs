//! `wins(board)` and `winning_cells(board)` for a game whose boards are the sums of their gaps.

use grundy::blueprint::{GapBoards, GapKind};

use super::phrases::{Phrases, inline, listed};
use super::readings::ReadingWriter;
use super::sums::reads;
use super::syntax::Syntax;
use super::template::Filling;
use crate::text::counted;

/// What stands for an end of the board.
const END: char = '|';

/// A question about the two ends of a gap.
#[derive(Clone, Copy)]
enum EndTest {
    Both(char, char),
    Either(char),
    Same,
    Left(char),
    Right(char),
}

impl EndTest {
    fn holds(self, gap: &GapKind) -> bool {
        match self {
            Self::Both(left, right) => (gap.left, gap.right) == (left, right),
            Self::Either(end) => gap.left == end || gap.right == end,
            Self::Same => gap.left == gap.right,
            Self::Left(end) => gap.left == end,
            Self::Right(end) => gap.right == end,
        }
    }

    fn spelt(self, phrases: &Phrases) -> String {
        let left = |end| format!("left == {}", phrases.character(end));
        let right = |end| format!("right == {}", phrases.character(end));
        match self {
            Self::Both(a, b) => format!("{} {} {}", left(a), phrases.and, right(b)),
            Self::Either(end) => format!("{} {} {}", left(end), phrases.or, right(end)),
            Self::Same => "left == right".to_owned(),
            Self::Left(end) => left(end),
            Self::Right(end) => right(end),
        }
    }
}

pub(super) fn functions(
    syntax: &dyn Syntax,
    boards: &GapBoards,
    readings: &mut ReadingWriter,
) -> String {
    let phrases = syntax.phrases();
    let (cases, last) = cases(phrases, &boards.gaps, readings);
    let conditions: String = cases
        .iter()
        .map(|(condition, _)| condition.as_str())
        .collect();
    let branches = phrases.branches(&cases, &last);
    let texts = |texts: &[String]| {
        let literals = texts.iter().map(|text| syntax.literal(text));
        listed(phrases.list, literals, 0)
    };
    let short_boards = boards.short_boards.iter().map(|(board, cells)| {
        inline(
            phrases.record,
            [syntax.literal(board), inline(phrases.list, cells)],
        )
    });
    Filling::default()
        .text(
            "symbols",
            syntax.literal(&String::from_iter(&boards.symbols)),
        )
        .text("empty", phrases.character(boards.symbols[0]))
        .text("words", texts(&boards.words))
        .text("forbidden", texts(&boards.forbidden))
        .text("winning", texts(&boards.winning))
        .text("threats", texts(&boards.threats))
        .text("short_boards", listed(phrases.list, short_boards, 0))
        .text("reach", boards.reach)
        .text("reach_in_words", counted(boards.reach as u64, "cell"))
        .parameter("left", conditions.contains("left"))
        .parameter("right", conditions.contains("right"))
        .parameter("n", reads(&branches, "n"))
        .text("branches", branches)
        .flag("has_forbidden", !boards.forbidden.is_empty())
        .flag("has_winning", !boards.winning.is_empty())
        .flag(
            "has_patterns",
            boards.forbidden.len() + boards.winning.len() > 0,
        )
        .flag("has_short_boards", !boards.short_boards.is_empty())
        .lines(phrases.gaps)
}

/// Conditions with the values of the gaps that meet them, and the value of any other gap. Each
/// condition is the most general that picks gaps of only one value from those that are left.
fn cases(
    phrases: &Phrases,
    gaps: &[GapKind],
    readings: &mut ReadingWriter,
) -> (Vec<(String, String)>, String) {
    let mut tests = vec![
        EndTest::Either(END),
        EndTest::Left(END),
        EndTest::Right(END),
    ];
    tests.extend([EndTest::Both(END, END), EndTest::Same]);
    tests.extend(gaps.iter().map(|gap| EndTest::Either(gap.left)));
    tests.extend(gaps.iter().map(|gap| EndTest::Left(gap.left)));
    tests.extend(gaps.iter().map(|gap| EndTest::Right(gap.right)));

    let valued = gaps
        .iter()
        .map(|gap| (gap, readings.expression(gap.reading)));
    let mut left_over: Vec<(&GapKind, String)> = valued.collect();
    let mut cases = Vec::new();
    loop {
        let (first, first_value) = left_over[0].clone();
        if left_over.iter().all(|(_, value)| *value == first_value) {
            return (cases, first_value);
        }
        let only_value = |&test: &EndTest| {
            let mut picked = left_over.iter().filter(|(gap, _)| test.holds(gap));
            let (_, value) = picked.next()?;
            picked
                .all(|(_, other)| other == value)
                .then(|| (test, value.clone()))
        };
        let exact = (EndTest::Both(first.left, first.right), first_value);
        let (test, value) = tests.iter().find_map(only_value).unwrap_or(exact);
        cases.push((test.spelt(phrases), value));
        left_over.retain(|(gap, _)| !test.holds(gap));
    }
}
