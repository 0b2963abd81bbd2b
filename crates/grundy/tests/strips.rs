//! Strip games against a search of the whole board, and against their own recurrence on long
//! boards.

mod common;

use common::{Agreed, Oracle, Rules, seeds, solve};
use grundy::{Error, ErrorKind, Game, Move, Options, Outcome, Solver, Status};

fn treblecross() -> Rules {
    Rules::new(&[(".", "X")], &[], &["XXX"])
}

fn tic_tac_toe() -> Rules {
    Rules::new(&[(".", "X"), (".", "O")], &["XX", "OO"], &[])
}

#[test]
fn both_founding_games_on_every_board_up_to_10_cells() {
    for (name, rules, symbols) in [
        ("treblecross", treblecross(), ".X"),
        ("nmttt", tic_tac_toe(), ".XO"),
    ] {
        let (mut solver, mut oracle) = (Solver::new(&Game::new(name).unwrap()), Oracle::new(rules));
        let mut boards = vec![String::new()];
        for _ in 0..10 {
            boards = boards
                .iter()
                .flat_map(|board| symbols.chars().map(move |c| format!("{board}{c}")))
                .collect();
            boards.retain(|board| !oracle.rules.holds(board, &oracle.rules.forbid));
            for parts in boards.chunks(1) {
                assert_eq!(
                    solve(&mut solver, parts).unwrap(),
                    oracle.solve(parts).unwrap(),
                    "{name} {parts:?}"
                );
            }
        }
    }
}

#[test]
fn random_rule_files_agree_with_a_whole_board_search() {
    let mut agreed = Agreed::default();
    for seed in seeds(600) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let rules = Rules::random(&mut rng, 3);
        let (mut solver, mut oracle) = (Solver::new(&rules.game()), Oracle::new(rules.clone()));
        for _ in 0..8 {
            let (count, sparsity) = (rng.usize(1..=2), rng.usize(1..6));
            let lens: Vec<usize> = (0..count).map(|_| rng.usize(1..=8 / count)).collect();
            let Some(parts) = lens
                .into_iter()
                .map(|len| rules.random_board(&mut rng, len, sparsity))
                .collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            agreed.check(&mut solver, &mut oracle, &parts, &rules);
        }
    }
    assert!(agreed.answers > 3000 && agreed.loops > 10, "{agreed:?}");
}

#[test]
fn a_move_may_rewrite_a_whole_ring() {
    for (old, new) in [(".", "X"), ("..", "XX"), ("...", "XXX")] {
        let ring = |moves: &[_]| {
            Solver::new(
                &Rules {
                    ring: true,
                    ..Rules::new(moves, &[], &[])
                }
                .game(),
            )
        };
        assert_eq!(
            solve(&mut ring(&[(old, new)]), &[old.into()]).unwrap().0,
            Some(1)
        );
        let error = solve(&mut ring(&[(old, new), (new, old)]), &[old.into()]).unwrap_err();
        assert!(error.to_string().contains("loop"), "{error}");
    }
}

/// The value of a board must be the mex of those after its moves, and its winning moves those that
/// leave 0. With the short boards above as the base, this reaches the segments, tables and proofs
/// that only long boards use.
fn check_recurrence(rules: &Rules, solver: &mut Solver, board: String) -> grundy::Result<()> {
    let parts = [board];
    let (value, winning) = solve(solver, &parts)?;
    let (mut seen, mut want) = (Vec::new(), Vec::new());
    for (m, after) in rules
        .options(&parts)
        .into_iter()
        .filter(|_| !rules.is_over(&parts))
    {
        seen.push(
            solver
                .solve(&solver.game().position(&after)?, 0)?
                .value
                .map(|value| value.0),
        );
        want.extend((rules.is_over(&after) || seen.last() == Some(&Some(0))).then_some(m));
    }
    let mex = (0..)
        .find(|&value| !seen.contains(&Some(value)))
        .filter(|_| !rules.is_over(&parts) && !rules.is_hot(&parts));
    assert_eq!((value, winning), (mex, want), "{rules:?} {parts:?}");
    Ok(())
}

fn is_past_budget(error: &Error) -> bool {
    error.limit() == Some(grundy::Limit::Positions)
}

fn is_loop(error: &Error) -> bool {
    error.kind() == ErrorKind::Input && error.to_string().contains("play can go on for ever")
}

fn is_forbidden_board(error: &Error) -> bool {
    error.kind() == ErrorKind::Input && error.to_string().contains("which the rules forbid")
}

/// `None` if random rules are too hard for the budget, or let play go on for ever. Any other error
/// fails the test.
fn unless_unsolvable<T>(rules: &Rules, result: grundy::Result<T>) -> Option<T> {
    match result {
        Ok(solved) => Some(solved),
        Err(error) if is_past_budget(&error) || is_loop(&error) => None,
        Err(error) => panic!("{rules:?}: {error}"),
    }
}

/// The value of the board that names `kind`, with `n` empty cells, as its table has it: 0 if it has
/// none. The only error that is allowed is for a board that does hold a forbidden pattern.
fn value_of_kind(rules: &Rules, solver: &mut Solver, kind: &str, n: usize) -> u64 {
    let is_forbidden = rules.holds(&kind.replace(".{n}", &".".repeat(n)), &rules.forbid);
    match solve(solver, &[kind.replace("{n}", &format!("{{{n}}}"))]) {
        Ok((value, _)) if !is_forbidden => value.unwrap_or(0),
        Err(error) if is_forbidden && is_forbidden_board(&error) => 0,
        unexpected => panic!("{rules:?} {kind} {n}: {unexpected:?}"),
    }
}

#[test]
fn long_boards_of_random_games_follow_the_recurrence() {
    let mut checked = 0;
    for seed in seeds(500) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let rules = Rules::random(&mut rng, 1 + seed as usize % 3);
        let mut solver = Solver::with_options(&rules.game(), &Options::new().max_positions(20_000));
        let derivation = unless_unsolvable(&rules, solver.derivation());
        let derived = derivation.flatten().is_some();
        let len = rng.usize(20..110);
        for sparsity in [1000, 40, 10, 3]
            .into_iter()
            .skip(if derived { 0 } else { 2 })
        {
            let Some(board) = rules.random_board(&mut rng, len, sparsity) else {
                continue;
            };
            if unless_unsolvable(&rules, check_recurrence(&rules, &mut solver, board)).is_some() {
                checked += 1;
            }
        }
        // Each kind's table must be the value of the board that names it.
        for (kind, table) in if derived {
            solver.kind_tables(300).unwrap()
        } else {
            Vec::new()
        } {
            for n in [3, 17, 40, 41, 299, 300] {
                assert_eq!(
                    value_of_kind(&rules, &mut solver, &kind, n),
                    u64::from(table[n]),
                    "{rules:?} {kind} {n}"
                );
            }
        }
    }
    assert!(
        checked > 400,
        "only {checked} boards were within the budget"
    );
}

#[test]
fn boards_past_the_proof_follow_the_recurrence() {
    let snort = Rules::new(&[(".", "X"), (".", "O")], &["XO", "OX"], &[]);
    let games = [
        tic_tac_toe(),
        snort,
        Rules::new(&[(".", "X")], &["XX"], &[]),
        Rules::new(&[("..", "XO"), (".", "X")], &[], &[]),
    ];
    let mut rng = fastrand::Rng::with_seed(7);
    for rules in games.into_iter().flat_map(|rules| {
        [
            Rules {
                ring: true,
                ..rules.clone()
            },
            rules,
        ]
    }) {
        let mut solver = Solver::new(&rules.game());
        assert!(
            matches!(solver.pattern().unwrap().status, Status::Proved(_)),
            "{rules:?}"
        );
        for sparsity in [10_000, 200, 200, 100] {
            let len = rng.usize(300..420);
            check_recurrence(
                &rules,
                &mut solver,
                rules.random_board(&mut rng, len, sparsity).unwrap(),
            )
            .unwrap();
        }
    }
}

#[test]
fn the_founding_games_have_their_published_values() {
    let table = |name: &str, last| Solver::new(&Game::new(name).unwrap()).table(last).unwrap();
    assert_eq!(table("treblecross", 3000)[3..], table("0.007", 3002)[5..]);
    let derived = Solver::new(&Game::new("treblecross").unwrap())
        .derivation()
        .unwrap()
        .unwrap();
    assert_eq!(derived.heaps.len(), 1, "Treblecross is one sequence");

    let kinds = Solver::new(&Game::new("nmttt").unwrap())
        .kind_tables(500)
        .unwrap();
    type Formula = fn(u32) -> u32;
    let closed: [(&str, Formula); 4] = [
        (".{n}", |n| n % 2),
        ("X.{n}", |n| n),
        ("X.{n}X", |n| n.min(1)),
        ("X.{n}O", |_| 0),
    ];
    assert_eq!(
        kinds,
        closed.map(|(kind, value)| (kind.to_owned(), (0..=500).map(value).collect()))
    );
}

#[test]
fn huge_boards_and_rings() {
    let huge = 10u64.pow(18);
    let moves = solve(
        &mut Solver::new(&Game::new("nmttt").unwrap()),
        &[(huge - 1).to_string()],
    )
    .unwrap()
    .1;
    assert_eq!(moves, ["O", "X"].map(|mark| Move::strip(1, huge / 2, mark)));
    let moves = solve(
        &mut Solver::new(&Game::new("treblecross").unwrap()),
        &[".{1e17}X.X.{1e17}".into()],
    )
    .unwrap()
    .1;
    assert_eq!(moves, [Move::strip(1, huge / 10 + 2, "X")]);
}

#[test]
fn wide_moves_match_their_octal_codes() {
    for width in [5, 40, 100] {
        let game = Game::from_rules(&format!("moves = ['.{{{width}}} -> X{{{width}}}']")).unwrap();
        let code = Game::new(&format!("0.{}7", "0".repeat(width - 1))).unwrap();
        assert_eq!(
            Solver::new(&game).table(3000).unwrap(),
            Solver::new(&code).table(3000).unwrap()
        );
    }
}

#[test]
fn irregular_strips_are_searched_within_a_budget() {
    let clobber = Game::from_rules("moves = ['XO -> .X', 'OX -> .O']\nmirror = true").unwrap();
    assert_eq!(
        solve(&mut Solver::new(&clobber), &["(XO){100}".into()])
            .unwrap()
            .0,
        Some(3)
    );
    let no_three = Game::from_rules("moves = ['. -> X']\nforbid = ['XXX']").unwrap();
    for board in ["200", "1e18"] {
        let error = solve(
            &mut Solver::with_options(&no_three, &Options::new().max_positions(10_000)),
            &[board.into()],
        )
        .unwrap_err();
        assert!(
            error.kind() == ErrorKind::Limit && error.to_string().contains("--max-positions"),
            "{error}"
        );
    }
}

#[test]
fn from_a_won_position_the_best_moves_never_lose() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut played = 0;
    for round in 0..300 {
        let rules = [treblecross(), tic_tac_toe(), Rules::random(&mut rng, 2)][round % 3].clone();
        let len = rng.usize(3..if round % 3 == 2 { 9 } else { 50 });
        let (game, parts) = match rules.random_board(&mut rng, len, 12) {
            Some(board) if round % 5 > 0 => (rules.game(), vec![board]),
            _ => (
                Game::new(["kayles", "nim", "grundy", "0.F6", "{2+}=.3"][rng.usize(..5)]).unwrap(),
                vec![len.to_string(), "7".into()],
            ),
        };
        let (mut solver, mut position) = (Solver::new(&game), game.position(parts).unwrap());
        match solver.solve(&position, 0) {
            Ok(answer) if answer.outcome == Outcome::Win => {}
            Ok(_) => continue,
            Err(error) if is_loop(&error) => continue,
            Err(error) => panic!("{} {position}: {error}", game.name()),
        }
        played += 1;
        loop {
            position = position
                .play(
                    &solver
                        .best_move(&position)
                        .unwrap()
                        .expect("the winner has a move"),
                )
                .unwrap();
            let Some(reply) = rng.choice(position.some_moves(500)) else {
                break;
            };
            position = position.play(&reply).unwrap();
            assert!(
                !position.is_won(),
                "{rules:?}: the opponent won with {position}"
            );
        }
    }
    assert!(played > 100);
}
