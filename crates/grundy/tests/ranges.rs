//! Strip games with ranges and dead patterns, against a search of the whole board.

mod common;

use common::{Agreed, Oracle, Rules, seeds, solve};
use fastrand::Rng;
use grundy::{ErrorKind, Game, Move, Options, Solver, Status};

/// The most cells in a position that the oracle is asked about. It is past the first length for
/// which the library spells open ranges out.
const LONGEST: usize = 9;

/// Each range that is drawn, with its least count and its greatest on such a board.
const RANGES: [(&str, usize, usize); 5] = [
    ("{0,}", 0, LONGEST),
    ("{1,}", 1, LONGEST),
    ("{0,2}", 0, 2),
    ("{1,2}", 1, 2),
    ("{2,4}", 2, 4),
];

fn value_of(rules: &str, board: &str) -> grundy::Result<u64> {
    let (value, _) = solve(&mut Solver::new(&Game::from_rules(rules)?), &[board.into()])?;
    Ok(value.unwrap())
}

/// Each way to fill in the ranges of `text`, in an order that depends only on the ranges.
fn spellings(text: &str) -> Vec<String> {
    let Some(brace) = text.find('{') else {
        return vec![text.to_owned()];
    };
    let (before, cell) = text[..brace].split_at(brace - 1);
    let mut ranges = RANGES.into_iter();
    let (range, least, most) = ranges
        .find(|(range, ..)| text[brace..].starts_with(range))
        .unwrap();
    let rests = spellings(&text[brace + range.len()..]);
    let with_count = |count| {
        rests
            .iter()
            .map(move |rest| [before, &cell.repeat(count), rest].concat())
    };
    (least..=most).flat_map(with_count).collect()
}

/// The same rules with no ranges, for boards of up to [`LONGEST`] cells.
fn spelt_out(rules: &Rules) -> Rules {
    let patterns = |texts: &[String]| texts.iter().flat_map(|text| spellings(text)).collect();
    let mut sides = Vec::new();
    for rewrite in &rules.moves {
        sides.extend(
            spellings(&rewrite.old)
                .into_iter()
                .zip(spellings(&rewrite.new)),
        );
    }
    sides.retain(|(old, new)| old != new);
    let sides: Vec<(&str, &str)> = sides.iter().map(|(old, new)| (&**old, &**new)).collect();
    Rules {
        forbid: patterns(&rules.forbid),
        win: patterns(&rules.win),
        dead: patterns(&rules.dead),
        mirror: rules.mirror,
        ring: rules.ring,
        ..Rules::new(&sides, &[], &[])
    }
}

/// Gives a range to one of the cells of `texts`, or to none. They have their cells in the same
/// places. A cell may be left out only if it is not the only one.
fn add_range(rng: &mut Rng, texts: &mut [&mut String]) {
    let cells = texts[0].match_indices(['.', 'X', 'O', '?']);
    let places: Vec<usize> = cells.map(|(place, _)| place).collect();
    let (range, least, _) = rng.choice(RANGES).unwrap();
    if rng.bool() || (least == 0 && places.len() == 1) {
        return;
    }
    let place = rng.choice(places).unwrap();
    for text in texts {
        text.insert_str(place + 1, range);
    }
}

fn random_rules(rng: &mut Rng) -> Rules {
    let mut rules = Rules::random(rng, 3);
    if rng.bool() {
        rules.dead = Rules::random(rng, 2).forbid;
    }
    for rewrite in &mut rules.moves {
        add_range(rng, &mut [&mut rewrite.old, &mut rewrite.new]);
    }
    for pattern in [&mut rules.forbid, &mut rules.win, &mut rules.dead]
        .into_iter()
        .flatten()
    {
        add_range(rng, &mut [pattern]);
    }
    rules
}

fn random_position(rng: &mut Rng, rules: &Rules) -> Option<Vec<String>> {
    let count = rng.usize(1..=2);
    let sparsity = rng.usize(1..4);
    let board = |_| {
        let len = rng.usize(1..=LONGEST / count);
        rules.random_board(rng, len, sparsity)
    };
    (0..count).map(board).collect()
}

#[test]
fn random_rules_with_ranges_and_dead_patterns_agree_with_a_whole_board_search() {
    let mut agreed = Agreed::default();
    for seed in seeds(300) {
        let mut rng = Rng::with_seed(seed);
        let rules = random_rules(&mut rng);
        let mut solver = Solver::new(&rules.game());
        let mut oracle = Oracle::new(spelt_out(&rules));
        for _ in 0..6 {
            let Some(parts) = random_position(&mut rng, &oracle.rules) else {
                continue;
            };
            agreed.check(&mut solver, &mut oracle, &parts, &rules);
        }
    }
    assert!(agreed.answers > 1000 && agreed.loops > 3, "{agreed:?}");
}

#[test]
fn bounded_ranges_fall_into_segments() {
    let ranged = Game::from_rules("board = 'strip'\nmoves = ['.{1,2} -> X{1,2}']").unwrap();
    let mut solver = Solver::new(&ranged);
    let kayles = Solver::new(&Game::new("kayles").unwrap())
        .table(200)
        .unwrap();
    assert_eq!(solver.table(200).unwrap(), kayles);
    assert!(matches!(
        solver.pattern().unwrap().status,
        Status::Proved(_)
    ));
}

#[test]
fn a_range_at_the_end_of_a_pattern_needs_no_search() {
    let treblecross = |win| value_of(&format!("moves = '. -> X'\nwin = '{win}'"), "3000");
    assert_eq!(treblecross("?{0,}X{3,}"), treblecross("XXX"));
}

#[test]
fn the_ranges_of_a_move_may_shift() {
    // The coin slides any distance, so the cells on its right are a heap of Nim.
    let slide = "moves = 'X.{0,} -> .{0,}X'";
    assert_eq!(value_of(slide, "..X.{37}"), Ok(37));
}

#[test]
fn tables_go_on_past_each_length_that_open_ranges_are_spelt_for() {
    let game = Game::from_rules("moves = '.{1,} -> X{1,}'").unwrap();
    let nim: Vec<u32> = (0..=26).collect();
    assert_eq!(Solver::new(&game).table(26).unwrap(), nim);
}

#[test]
fn a_dead_strip_has_no_moves_while_the_others_play_on() {
    let game = Game::from_rules("moves = '. -> X'\ndead = 'XXX'").unwrap();
    let position = game.position([".XXX.{1e15}", "."]).unwrap();
    let answer = Solver::new(&game).solve(&position, 5).unwrap();
    assert_eq!(answer.winning_moves, [Move::strip(2, 1, "X")]);
    let refusal = position.play(&Move::strip(1, 1, "X")).unwrap_err();
    assert!(refusal.to_string().contains("`XXX` at cell 2"), "{refusal}");
}

#[test]
fn boards_too_long_to_search_are_refused() {
    for (rules, board) in [
        ("moves = '.{1,} -> X{1,}'", "1e12"),
        ("moves = '.{1,}O{0,}.{0,} -> X{1,}O{0,}X{0,}'", "500"),
        ("moves = '. -> X'\ndead = 'XXX'", "1e12"),
        ("moves = '. -> X'\ndead = 'XXX'\nwin = 'XOX'", "XO.{1e12}"),
    ] {
        let game = Game::from_rules(rules).unwrap();
        let mut solver = Solver::with_options(&game, &Options::new().threads(1));
        let refusal = solve(&mut solver, &[board.into()]).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Limit, "{rules}: {refusal}");
    }
}

#[test]
fn mistakes_in_ranges_are_named() {
    for (line, column, cause) in [
        ("moves = '.{1,2} -> X{1,3}'", 19, "the same ranges"),
        ("moves = '.{1,2} -> XX{1,2}'", 10, "turns 1 into 2"),
        ("moves = 'X?{1,} -> ?{1,}X'", 19, "`?` keeps a cell"),
        ("moves = 'X{1,}X -> XX{1,}'", 10, "changes nothing"),
        ("moves = '.{5,2} -> X{5,2}'", 11, "`{2,5}`"),
        ("moves = '.{,2} -> X{,2}'", 11, "its least count"),
        ("moves = '.{1,x} -> X{1,x}'", 11, "not a whole number"),
        (
            "moves = '(..){1,2} -> (XX){1,2}'",
            14,
            "must follow one cell",
        ),
        ("moves = '(.{1,2}O){2} -> X'", 12, "inside a group"),
        ("moves = '.{1,1e18} -> X{1,1e18}'", 10, "at most 256 cells"),
        ("dead = 'X{0,3}'\nmoves = '. -> X'", 9, "has no cell"),
        (
            "win = 'X.{0,80}X.{0,80}X.{0,80}X'\nmoves = '. -> X'",
            7,
            "too many ways",
        ),
        ("board = 'ring'\nmoves = '. -> X'", 9, "played on rings"),
    ] {
        let message = Game::from_rules(line).unwrap_err().to_string();
        let place = format!("line 1, column {column}:");
        assert!(
            message.contains(&place) && message.contains(cause),
            "{message}"
        );
    }
}
