//! The options that an explanation shows, against `solve` of the position after each.

use grundy::{Game, Nimber, Options, Solver};
use grundy_report::explanation;
use grundy_report::play::read_move;
use grundy_report::screen::Screen;

use crate::setup::{game, position, samples};

fn explained(game: &Game, parts: &str, options: &Options) -> String {
    let position = position(game, parts);
    let mut solver = Solver::with_options(game, options);
    let solved = solver.solve(&position, 1).unwrap();
    explanation::text(&mut solver, &position, &solved, Screen::PLAIN).unwrap()
}

/// The value and the first move of each row such as `2 after 7 -> 2 + 4 (2 xor 1); 7 -> 6`.
fn rows(text: &str) -> Vec<(u64, &str)> {
    let mut rows = Vec::new();
    for (value, moves) in text.lines().filter_map(|line| line.split_once(" after ")) {
        let first = moves.split("; ").next().unwrap();
        let played = match first.rsplit_once(" (") {
            Some((played, terms)) if terms.contains(" xor ") => played,
            Some(_) | None => first,
        };
        rows.extend(value.trim().parse().map(|value| (value, played)));
    }
    rows
}

/// Checks the rows for a position of one component, and that none of a smaller value is missing.
fn assert_rows_hold(game: &Game, part: &str) {
    let position = position(game, part);
    let mut solver = Solver::new(game);
    let mut value_of = |position| {
        if game.is_misere() {
            return solver.misere_value(&position).ok();
        }
        solver.solve(&position, 0).unwrap().value
    };
    let text = explained(game, part, &Options::new());
    let rows = rows(&text);
    for &(value, played) in &rows {
        let after = position.play(&read_move(&position, played).unwrap());
        assert_eq!(value_of(after.unwrap()), Some(Nimber(value)), "{text}");
    }
    let Nimber(value) = value_of(position).unwrap();
    let shown = rows.iter().map(|&(value, _)| value);
    let smaller = if value <= 16 { value } else { 3 };
    assert!(shown.filter(|&each| each < value).eq(0..smaller), "{text}");
}

#[test]
fn each_option_has_the_value_shown() {
    for size in 1..25 {
        for spec in [
            "kayles",
            "0.3F",
            "4!.0",
            "0.*!",
            "nmttt",
            "rule:WIN if n == 0; n - 2; n - 3",
        ] {
            assert_rows_hold(&game(spec), &size.to_string());
        }
    }
    for (spec, part) in [
        ("treblecross", "X...........X"),
        ("wythoff", "6,9"),
        ("cram", "3x4"),
        ("chomp", "3x4"),
        ("node-kayles", "path:9"),
        ("arc-kayles", "grid:2x4"),
    ] {
        assert_rows_hold(&game(spec), part);
    }
    assert_rows_hold(&game("kayles").misere(), "9");
}

#[test]
fn among_very_many_options_each_smaller_value_is_found() {
    for (spec, part) in [
        ("kayles", "999999999999999999"),
        ("nim", "1e18"),
        ("sub:1-5000", "15009"),
        ("grundy", "5000"),
        ("rule:n - k for k in range(1, n // 2 + 1)", "2687"),
        ("nmttt", "X.{1000000000000}X"),
    ] {
        assert_rows_hold(&game(spec), part);
    }
}

#[test]
fn every_component_of_a_small_position_gets_a_whole_mex() {
    for (game, parts) in samples() {
        let text = explained(&game, parts, &Options::new());
        assert!(
            !text.contains("too long") && !text.contains("For example"),
            "{text}"
        );
    }
}

#[test]
fn equal_heaps_are_explained_once_and_a_long_sum_in_part() {
    let count = |parts| {
        explained(&game("kayles"), parts, &Options::new())
            .matches("= mex")
            .count()
    };
    assert_eq!(count("5 5 5 7"), 2);
    assert_eq!(count("1 2 3 4 5 6 7 8 9"), 4);
}

#[test]
fn options_that_are_past_a_limit_are_left_out() {
    let cram = game("cram");
    let board = position(&cram, "4x4");
    let limited = |most| Options::new().threads(1).max_positions(most);
    let answers = |&most: &u64| {
        let mut solver = Solver::with_options(&cram, &limited(most));
        solver.solve(&board, 1).is_ok() && solver.components(&board).is_ok()
    };
    let least = (1..5000).find(answers).unwrap();
    let text = explained(&cram, "4x4", &limited(least));
    assert!(text.contains("region a has value 0"), "{text}");
}
