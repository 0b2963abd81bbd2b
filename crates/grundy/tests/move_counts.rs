//! Counts of winning moves, against the lists of them.

// Only its random rules are needed here.
#[allow(dead_code, unused_imports)]
mod common;

use common::Rules;
use fastrand::Rng;
use grundy::{Count, Game, Limit, Options, Solver};

fn count(solver: &mut Solver, parts: &[String]) -> grundy::Result<Count> {
    let position = solver.position(parts)?;
    let answer = solver.solve_and_count(&position, 0)?;
    Ok(answer.winning_move_count.unwrap())
}

/// Returns whether the position could be solved, and has a winning move.
#[track_caller]
fn assert_counts_the_list(solver: &mut Solver, parts: &[String]) -> bool {
    let listed = solver.position(parts);
    let Ok(answer) = listed.and_then(|position| solver.solve(&position, usize::MAX)) else {
        return false;
    };
    let expected = Count::from(answer.winning_moves.len() as u64);
    let game = solver.game().clone();
    assert_eq!(count(solver, parts), Ok(expected), "{game:?} {parts:?}");
    !answer.winning_moves.is_empty()
}

fn random_heaps(rng: &mut Rng, largest: u64) -> Vec<String> {
    let sizes = [rng.u64(..=largest), rng.u64(..=largest.min(30))];
    let heaps = sizes.iter().take(rng.usize(1..=2));
    heaps.map(u64::to_string).collect()
}

/// A solver that soon gives up, and that has found any proof that is easy.
fn primed(game: &Game) -> Solver {
    let options = Options::new().limit(1024).max_positions(200_000);
    let mut solver = Solver::with_options(game, &options);
    let _ = solver
        .position(["1e18"])
        .and_then(|huge| solver.solve(&huge, 0));
    solver
}

#[test]
fn random_codes_from_tables_and_from_proofs() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let mut digit = || char::from(rng.choice(*b"0123456773").unwrap());
        let digits = format!("{}{}", digit(), digit());
        let last = digit();
        for code in [format!("0.{digits}{last}"), format!("4.{last}[{digits}]")] {
            let game = Game::new(&code).unwrap();
            for mut solver in [Solver::new(&game), primed(&game)] {
                for largest in [20, 200] {
                    assert_counts_the_list(&mut solver, &random_heaps(&mut rng, largest));
                }
            }
        }
    }
}

#[test]
fn long_heaps_under_a_period_or_a_saltus() {
    let mut rng = Rng::with_seed(2);
    let games = [
        "kayles",
        "dawsons-chess",
        "nim",
        "lasker",
        "0.[7]",
        "4.[03]",
    ];
    for spec in games
        .into_iter()
        .chain(["sub:3-", "sub:1,4,primes", "grundy"])
    {
        let mut solver = Solver::new(&Game::new(spec).unwrap());
        for _ in 0..4 {
            assert_counts_the_list(&mut solver, &random_heaps(&mut rng, 3000));
        }
    }
}

#[test]
fn moves_that_leave_many_heaps() {
    let mut rng = Rng::with_seed(3);
    for (code, largest) in [
        ("0.F", 90),
        ("0.3F", 90),
        ("0.9", 90),
        ("0.{0,4}", 50),
        ("0.[F]", 40),
        ("0.{3!,2=}{4?}", 50),
        ("0.{1,7}", 40),
        ("0.*", 24),
        ("{2+}!.0", 40),
        ("{2+}=.3", 60),
        ("0.{2+!,3=,4?}1", 30),
        ("0.1[{3+?}]", 18),
    ] {
        let game = Game::new(code).unwrap();
        let mut solvers = vec![Solver::new(&game)];
        if !code.contains(['{', '*', '[']) || code == "0.{0,4}" {
            solvers.push(primed(&game));
        }
        for solver in &mut solvers {
            for _ in 0..10 {
                assert_counts_the_list(solver, &random_heaps(&mut rng, largest));
            }
        }
    }
}

#[test]
fn random_strip_games_under_both_conventions() {
    let mut rng = Rng::with_seed(4);
    let options = Options::new().max_positions(20_000);
    let mut wins = 0;
    for round in 0..240 {
        let rules = Rules::random(&mut rng, 2);
        let game = rules.game();
        let game = if round % 3 == 0 { game.misere() } else { game };
        let mut solver = Solver::with_options(&game, &options);
        for (len, sparsity) in [(7, 3), (12, 4), (90, 40), (90, 1000)] {
            let boards = [len, 5].map(|len| rules.random_board(&mut rng, len, sparsity));
            let parts: Vec<String> = boards
                .into_iter()
                .flatten()
                .take(rng.usize(1..=2))
                .collect();
            let listed = solver.position(&parts);
            // Only a search that is cut short for one question may be so for the other.
            if listed.is_ok() && count(&mut solver, &parts).is_ok() {
                wins += usize::from(assert_counts_the_list(&mut solver, &parts));
            }
        }
    }
    assert!(wins > 200, "only {wins} positions were wins");
}

#[test]
fn rewrites_that_are_one_move_count_once() {
    let rules = "moves = ['. -> X', '|. -> |X', '.? -> X?', '.. -> X.', '.. -> XX']\nmirror = true";
    let threats = format!("{rules}\nwin = ['X']");
    for text in [rules, &threats] {
        let line = Game::from_rules(text).unwrap();
        for game in [line.clone().ring().unwrap(), line.clone().misere(), line] {
            let mut solver = Solver::new(&game);
            for board in ["30", "1501", "X.{1400}", ".{700}X.{33}"] {
                assert_counts_the_list(&mut solver, &[board.to_owned()]);
            }
        }
    }
}

#[test]
fn misere_heaps_past_the_sizes_that_are_listed() {
    let mut rng = Rng::with_seed(5);
    let kayles = "rule:Sum(k, n - k - t) for t in (1, 2) for k in range(n - t + 1)";
    for (spec, largest) in [
        ("kayles", 3000),
        ("0.75", 2000),
        ("0.F", 150),
        ("nim", 3),
        ("sub:1,3,4", 2000),
        ("rule:n - k for k in range(1, n + 1, 2)", 3000),
        (kayles, 3000),
    ] {
        let mut solver = primed(&Game::new(spec).unwrap().misere());
        let mut wins = 0;
        for _ in 0..8 {
            let heaps = random_heaps(&mut rng, largest);
            wins += usize::from(assert_counts_the_list(&mut solver, &heaps));
        }
        assert!(wins > 0, "{spec}");
    }
}

#[test]
fn games_that_are_searched() {
    for (spec, position) in [
        ("cram", "3x4 2x3"),
        ("wythoff", "10,14 3,3"),
        ("node-kayles", "cycle:9 path:4"),
        ("rule:n - d for d in divisors(n) if d < n", "360 7"),
        ("rule:WIN if n % 5 == 2; n - 1 if n > 0", "7 1"),
    ] {
        let game = Game::new(spec).unwrap();
        let parts: Vec<String> = position.split(' ').map(String::from).collect();
        for game in [game.clone().misere(), game] {
            let mut solver = Solver::new(&game);
            count(&mut solver, &parts).unwrap();
            assert_counts_the_list(&mut solver, &parts);
        }
    }
}

#[test]
fn one_game_stated_in_two_ways_has_one_count_at_any_size() {
    let pins = Game::from_rules("moves = ['. -> X', '.. -> XX']").unwrap();
    let splits = "rule:Sum(k, n - k - t) for t in (1, 2) for k in range(n - t + 1)";
    let [kayles, splits] = ["kayles", splits].map(|spec| Game::new(spec).unwrap());
    for is_misere in [false, true] {
        let huge = |game: &Game| {
            let game = if is_misere {
                game.clone().misere()
            } else {
                game.clone()
            };
            let found = count(&mut Solver::new(&game), &["999999999999999998".into()]);
            found.unwrap().to_u64().unwrap()
        };
        assert_eq!(huge(&kayles), huge(&splits));
        // A strip tells a move from its mirror image. Only the move in the middle is its own.
        assert_eq!(huge(&pins), 2 * huge(&kayles) - 1);
    }
}

#[test]
fn a_count_may_pass_128_bits() {
    // Every move of this game takes one token from a heap, and from an odd heap every move wins.
    let mut solver = Solver::new(&Game::new("0.{0,1,2,3,4,5}").unwrap());
    let position = solver.position(["999999999999999999"]).unwrap();
    let answer = solver.solve_and_count(&position, 0).unwrap();
    let digits = answer.winning_move_count.as_ref().unwrap().to_string();
    // Partitions of n into at most 5 parts are about n^4 / 2880.
    assert_eq!((digits.len(), &digits[..6]), (69, "347222"));
    assert!(
        serde_json::to_string(&answer)
            .unwrap()
            .contains(&format!(":{digits}}}"))
    );
}

#[test]
fn too_much_work_is_refused() {
    let options = Options::new().max_positions(10);
    let mut solver = Solver::with_options(&Game::new("0.*").unwrap(), &options);
    let refusal = count(&mut solver, &["201".into()]).unwrap_err();
    assert_eq!(refusal.limit(), Some(Limit::Positions));
}
