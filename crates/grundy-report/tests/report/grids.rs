//! Pictures of grids, and moves that are typed on them.

use grundy::{Move, Solver};
use grundy_report::play::read_move;
use grundy_report::screen::Screen;
use grundy_report::{answer, explanation};
use insta::assert_snapshot;

use crate::setup::{game, position};

fn answered(spec: &str, parts: &str, screen: Screen) -> String {
    let game = game(spec);
    let position = position(&game, parts);
    let solved = Solver::new(&game).solve(&position, 1000).unwrap();
    answer::in_full(&position, &solved, screen)
}

fn read(spec: &str, parts: &str, line: &str) -> Result<Move, String> {
    read_move(&position(&game(spec), parts), line).map_err(|error| error.to_string())
}

#[test]
fn a_move_of_several_cells_has_a_picture_to_itself() {
    assert_snapshot!(answered("cram", "3x4", Screen::PLAIN));
}

#[test]
fn moves_of_one_cell_share_a_picture() {
    assert_snapshot!(answered("nogo", "X../... 1x2", Screen::PLAIN));
}

#[test]
fn an_explanation_letters_the_regions() {
    let cram = game("cram");
    let position = position(&cram, "..X..X./..X.XXX/XXX.... 1x2");
    let mut solver = Solver::new(&cram);
    let solved = solver.solve(&position, 2).unwrap();
    assert_snapshot!(explanation::text(&mut solver, &position, &solved, Screen::PLAIN).unwrap());
}

#[test]
fn a_wide_grid_is_cut_to_fit_the_screen() {
    let cram = game("cram");
    let position = position(&cram, "1x120");
    let mut solver = Solver::new(&cram);
    let solved = solver.solve(&position, 1).unwrap();
    let text = explanation::text(&mut solver, &position, &solved, Screen::new(80)).unwrap();
    let mut drawn = text.lines().filter(|line| line.starts_with("  "));
    assert!(drawn.all(|line| line.len() <= 80), "{text}");
    assert!(text.contains(" 120\n"), "{text}");
}

#[test]
fn a_move_is_typed_as_some_of_its_cells() {
    let domino = Move::grid(1, [(2, 1, 'X'), (2, 2, 'X')]);
    for line in ["2,1 2,2", "2 2 2 1", "(2,1) (2,2)", "1: x at 2,1 and 2,2"] {
        assert_eq!(read("cram", "2x3", line), Ok(domino.clone()), "{line}");
    }
    let stone = Move::grid(2, [(1, 2, 'O')]);
    assert_eq!(read("nogo", "1x1 1x3", "2: 1,2 o"), Ok(stone));
    let bite = Move::grid(1, [(1, 3, 'X'), (2, 3, 'X')]);
    assert_eq!(read("chomp", "2x3", "1,3"), Ok(bite));
    let capture = Move::grid(1, [(1, 1, 'O'), (1, 2, '.')]);
    assert_eq!(read("clobber", "XO", "1,2 to 1,1"), Ok(capture));
}

#[test]
fn every_move_can_be_typed_as_it_is_worded() {
    for (spec, parts) in [
        ("cram", "3x3"),
        ("chomp", "4,4,2 2x2"),
        ("clobber", "XOX/OXO"),
        ("nogo", "X../..O"),
    ] {
        let game = game(spec);
        let position = position(&game, parts);
        let mut listing = Solver::new(&game).solve(&position, 0).unwrap();
        listing.more_moves = false;
        for played in position.some_moves(usize::MAX) {
            listing.winning_moves = vec![played.clone()];
            let line = answer::one_line(&position, &listing);
            let worded = line.trim_end().rsplit("  ").next().unwrap();
            let worded = worded.trim_start_matches("grid ");
            assert_eq!(read(spec, parts, worded), Ok(played), "{spec}: {worded}");
        }
    }
}

#[test]
fn a_bad_move_is_explained() {
    for (spec, parts, line, naming) in [
        (
            "cram",
            "2x2",
            "1,1",
            "there is a choice; type `X at (1,1) (",
        ),
        ("cram", "2x2", "1,1 2,2", "no one move changes (1,1) and"),
        ("cram", "2x2", "3,1", "the grid is 2x2"),
        ("cram", "X./..", "1,1", "which holds `X`"),
        ("cram", "2x2", "4", "expected a row and a column"),
        ("chomp", "1x1 2x2", "1: 1,1", "poisoned"),
        ("nogo", "X..", "1,2 O", "no liberty"),
    ] {
        let message = read(spec, parts, line).unwrap_err();
        assert!(message.contains(naming), "{line}: {message}");
    }
}
