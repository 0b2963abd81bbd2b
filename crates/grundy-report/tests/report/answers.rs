//! Answers and explanations.

use grundy::Solver;
use grundy_report::answer;
use grundy_report::screen::Screen;
use insta::assert_snapshot;

use crate::setup::{explained, game, position, ring_game};

#[test]
fn heaps() {
    assert_snapshot!(explained(&game("kayles"), "5 12 7"));
}

#[test]
fn strip() {
    assert_snapshot!(explained(&game("treblecross"), "......X..........X....."));
}

#[test]
fn ring() {
    assert_snapshot!(explained(&ring_game(), "....XXX....."));
}

#[test]
fn sum_of_strips() {
    assert_snapshot!(explained(&game("nmttt"), "X....O. ..X 7"));
}

#[test]
fn immediate_win() {
    assert_snapshot!(explained(&game("treblecross"), "..XX...X.X"));
}

#[test]
fn game_over() {
    assert_snapshot!(explained(&game("treblecross"), ".XXX.."));
}

#[test]
fn loss() {
    assert_snapshot!(explained(&game("nim"), "1 2 3"));
}

#[test]
fn loss_with_no_safe_move() {
    assert_snapshot!(explained(&game("treblecross"), "..X.."));
}

#[test]
fn the_front_ends_painter_is_told_what_each_mark_means() {
    let game = game("treblecross");
    let position = position(&game, ".....");
    let solved = Solver::new(&game).solve(&position, 10).unwrap();
    let screen = Screen::new(80).painted_by(|style, text| format!("<{style:?} {text}>"));
    let expected = "\
<Winning win> for the player to move (value 2)
  <Faint 12345>
  .....
    <Winning ^>
1 winning move:
  X at cell 3
";
    assert_eq!(answer::in_full(&position, &solved, screen), expected);
}
