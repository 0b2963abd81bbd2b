//! Typed moves, and a whole match.

use grundy::{Game, Move, Solver};
use grundy_report::play::{Match, Player, Reply, read_move};
use grundy_report::screen::{Screen, without_overrides};

use crate::setup::{game, position, samples};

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
    assert_eq!(read("3").unwrap_err(), "say which strip, as in `1: 3`");
    assert_eq!(
        read("1: what").unwrap_err(),
        "expected a cell's number, or moves, hint, undo or quit"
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

fn start(game: &Game, parts: &str) -> Match {
    let position = position(game, parts);
    Match::new(Solver::new(game), position, Player::User, Screen::PLAIN).unwrap()
}

/// The reply to `line`, as a terminal shows it.
fn reply(contest: &mut Match, line: &str) -> String {
    match contest.reply_to(line).unwrap() {
        Reply::Say(text) => without_overrides(text.into()).into_owned(),
        Reply::Quit => panic!("`{line}` ends the match"),
    }
}

/// The moves that `moves` lists. Its columns are at least four spaces apart.
fn listed_moves(contest: &mut Match) -> Vec<String> {
    let list = reply(contest, "moves");
    let rows = list
        .lines()
        .skip(1)
        .filter(|row| !row.starts_with("  ... and "));
    let entries = rows.flat_map(|row| row.split("    ")).map(str::trim);
    entries
        .filter(|entry| !entry.is_empty())
        .map(String::from)
        .collect()
}

#[test]
fn every_move_is_read_as_it_is_printed() {
    // Knuth's linear congruential generator, from a fixed seed.
    let mut seed: u64 = 17;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        usize::try_from(seed >> 33).unwrap() % bound
    };
    for (game, parts) in samples() {
        for game in [game.clone(), game.clone(), game.misere()] {
            let mut contest = start(&game, parts);
            while contest.player_to_move().is_some() {
                let moves = listed_moves(&mut contest);
                let hint = reply(&mut contest, "hint");
                for line in moves
                    .iter()
                    .map(String::as_str)
                    .chain(hint.strip_suffix(" wins.\n"))
                {
                    let said = reply(&mut contest, line);
                    assert!(
                        said.starts_with(&format!("You play {line}.\n")),
                        "{line}: {said}"
                    );
                    reply(&mut contest, "undo");
                }
                reply(&mut contest, &moves[below(moves.len())]);
                let Some(answer) = contest.move_perfectly().unwrap() else {
                    break;
                };
                assert!(answer.starts_with("grundy plays "), "{answer}");
            }
        }
    }
}

#[test]
fn tokens_may_be_taken() {
    let read = reader("kayles", "3 7");
    for line in [
        "take 2 from 2",
        "Take 2 tokens from heap 2",
        "heap 2: 7 -> 5",
        "7->5",
    ] {
        assert_eq!(read(line), Ok(Move::heap(2, [5])), "{line}");
    }
    assert_eq!(
        read("take 4 from 1").unwrap_err(),
        "4 cannot be taken from 3"
    );
    assert_eq!(read("take 1 from 3").unwrap_err(), "there is no heap 3");
    assert_eq!(
        read("take 1").unwrap_err(),
        "say which heap, as in `take 1 from 1`"
    );
    let stale = read("heap 2: 8 -> 6").unwrap_err();
    assert_eq!(stale, "the move starts from 8, but that is 7 now");
    assert_eq!(reader("nim", "4")("take all"), Ok(Move::heap(1, [])));
    assert_eq!(
        reader("rule:n - 2", "5")("take 2 from 1"),
        Ok(Move::numbers(1, [[3]]))
    );
}

#[test]
fn heaps_keep_their_numbers() {
    let mut contest = start(&game("kayles"), "2 7 3");
    let mut heaps_after = |line| reply(&mut contest, line).lines().last().unwrap().to_owned();
    assert_eq!(
        heaps_after("take 2 from 1"),
        "  heap 1: 0   heap 2: 7   heap 3: 3"
    );
    assert_eq!(heaps_after("1: 0"), "Try again: heap 1 is empty.");
    assert_eq!(
        heaps_after("2: 2 4"),
        "  heap 1: 0   heap 2: 2   heap 3: 3   heap 4: 4"
    );
    assert_eq!(
        heaps_after("4: 3"),
        "  heap 1: 0   heap 2: 2   heap 3: 3   heap 4: 3"
    );
}

#[test]
fn the_last_heap_goes_by_its_own_number_or_by_none() {
    for line in ["3", "2: 3", "2 3", "1: 3", "take 1", "heap 2: 4 -> 3"] {
        let mut contest = start(&game("nim"), "1 4");
        reply(&mut contest, "1: 0");
        assert!(
            reply(&mut contest, line).contains("heap 2: 4 -> 3."),
            "{line}"
        );
    }
}

#[test]
fn a_long_list_of_moves_is_cut_short() {
    let list = |parts: &str| reply(&mut start(&game("nim"), parts), "moves");
    assert!(list("60").ends_with("  ... and 12 more\n"));
    let huge = list("1e18 1");
    assert!(huge.contains("... and at least ") && huge.ends_with("  heap 2: 1 -> 0\n"));
    assert!(list(&["1"; 13].join(" ")).ends_with("  ... and moves in 1 more heap\n"));
}

#[test]
fn a_vertex_that_is_named_as_a_later_order_is_still_a_move() {
    let mut contest = start(&game("node-kayles"), "edges:moves-b,b-c");
    assert!(reply(&mut contest, "moves").starts_with("You play \"moves\"."));
}
