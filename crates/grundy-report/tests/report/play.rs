//! Typed moves, and a whole match.

use grundy::{Move, Solver};
use grundy_report::play::{Match, Player, Reply, read_move};
use grundy_report::screen::Screen;

use crate::setup::{game, position};

/// Reads lines as moves in one position. An error comes as its message.
fn reader(spec: &str, parts: &str) -> impl Fn(&str) -> Result<Move, String> {
    let position = position(&game(spec), parts);
    move |line| read_move(&position, line).map_err(|error| error.to_string())
}

#[test]
fn a_heap_move_names_its_heap_and_what_is_left() {
    let read = reader("kayles", "3 7");
    for line in ["2: 4 1", "2:1+4", "2 1 + 4", "2 : 4 0 1"] {
        assert_eq!(read(line), Ok(Move::heap(2, [1, 4])), "{line}");
    }
}

#[test]
fn a_lone_heap_needs_no_number() {
    let read = reader("kayles", "4");
    assert_eq!(read("1 2"), Ok(Move::heap(1, [1, 2])));
    assert_eq!(read("1: 2"), Ok(Move::heap(1, [2])));
}

#[test]
fn a_mark_may_stand_on_either_side_and_in_either_case() {
    let read = reader("nmttt", "X....");
    for line in ["4 O", "O 4", "4o", "o4", "1:4 o"] {
        assert_eq!(read(line), Ok(Move::strip(1, 4, "O")), "{line}");
    }
}

#[test]
fn a_mark_is_needed_only_where_there_is_a_choice() {
    let read = reader("nmttt", "X....");
    assert_eq!(read("2"), Ok(Move::strip(1, 2, "O")));
    assert_eq!(
        read("4").unwrap_err(),
        "there is a choice at cell 4; type `4 O` or `4 X`"
    );
}

#[test]
fn a_bad_move_is_explained() {
    let read = reader("nmttt", "X.... ...");
    assert_eq!(
        read("3").unwrap_err(),
        "say which of the 2 parts first, as in `1: 3`"
    );
    assert_eq!(
        read("1: what").unwrap_err(),
        "expected a cell's number, or hint, undo or quit"
    );
    assert_eq!(read("3: 1").unwrap_err(), "there is no strip 3");
    assert_eq!(
        read("1: 2 x").unwrap_err(),
        "that would leave `XX`, which the rules forbid"
    );

    let read = reader("kayles", "7");
    assert_eq!(
        read("1").unwrap_err(),
        "the rules do not allow taking 6 from a heap"
    );
}

#[test]
fn a_match_takes_turns_and_undoes_a_move_with_its_reply() {
    let nim = game("nim");
    let start = position(&nim, "1 2");
    let mut contest = Match::new(Solver::new(&nim), start, Player::User, Screen::PLAIN).unwrap();
    let says = |text: &str| Ok(Reply::Say(text.to_owned()));

    assert_eq!(contest.reply_to("hint"), says("heap 2: 2 -> 1 wins.\n"));
    assert_eq!(
        contest.reply_to("2: 1"),
        says("You play heap 2: 2 -> 1.\n  heap 1: 1   heap 2: 1\n")
    );
    assert_eq!(contest.player_to_move(), Some(Player::Grundy));
    contest.move_perfectly().unwrap();
    assert_eq!(contest.reply_to("undo"), says("  heap 1: 1   heap 2: 2\n"));
    assert_eq!(contest.reply_to("QUIT"), Ok(Reply::Quit));

    contest.reply_to("2: 0").unwrap();
    contest.move_perfectly().unwrap();
    assert_eq!(contest.player_to_move(), None);
    assert_eq!(contest.ending(), "No move is left: grundy wins.\n");
}
