//! Generated positions, against all that play reaches and against `solve`.

// Only its rules are needed here.
#[allow(dead_code, unused_imports)]
mod common;

use std::collections::BTreeSet;

use common::Rules;
use fastrand::Rng;
use grundy::{ErrorKind, Game, Judge, MAX_SIZE, Options, Outcome, Sample, Solver};

const OUTCOMES: [Outcome; 2] = [Outcome::Win, Outcome::Loss];

fn game(spec: &str) -> Game {
    Game::new(spec).unwrap()
}

/// `None` if the position can be won at once.
fn outcome_of(solver: &mut Solver, line: &str) -> Option<Outcome> {
    let position = solver.position(line.split(' ')).unwrap();
    let answer = solver.solve(&position, 0).unwrap();
    (answer.value.is_some() || solver.game().is_misere()).then_some(answer.outcome)
}

/// Asks for just as many positions of each outcome as there are among `all`, and for one more.
fn assert_finds_all(game: &Game, size: u64, parts: u64, all: &BTreeSet<String>) {
    let mut solver = Solver::new(game);
    for outcome in OUTCOMES {
        let mut expected = all.clone();
        expected.retain(|line| outcome_of(&mut solver, line) == Some(outcome));
        let sample = |count| Sample::new(size, count).parts(parts).outcome(outcome);
        let count = expected.len() as u64;
        let lines = solver.generate(&sample(count));
        assert_eq!(lines.map(BTreeSet::from_iter), Ok(expected), "{game:?}");
        let error = solver.generate(&sample(count + 1)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{game:?}");
    }
}

fn pairs(parts: &BTreeSet<String>) -> BTreeSet<String> {
    let with_each = |first| parts.iter().map(move |second| format!("{first} {second}"));
    parts.iter().flat_map(with_each).collect()
}

/// The boards that play reaches from the empty one, on which nobody has won.
fn reachable(rules: &Rules, len: usize) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![vec![".".repeat(len)]];
    while let Some(board) = waiting.pop() {
        if !rules.is_over(&board) && seen.insert(board[0].clone()) {
            waiting.extend(rules.options(&board).into_values());
        }
    }
    seen
}

#[test]
fn every_board_that_play_reaches_can_be_had_and_no_other() {
    let mut rng = Rng::with_seed(1);
    for round in 0..60 {
        let mut rules = Rules::random(&mut rng, 2);
        if round % 5 == 0 {
            rules.dead.push("X.X".into());
        }
        let game = if round % 4 == 0 {
            rules.game().misere()
        } else {
            rules.game()
        };
        let (len, parts) = if round % 3 == 0 { (2, 2) } else { (4, 1) };
        let boards = reachable(&rules, len);
        let mut solver = Solver::new(&game);
        let ends = |board: &String| {
            solver
                .position([board])
                .and_then(|it| solver.solve(&it, 0))
                .is_ok()
        };
        if boards.iter().all(ends) {
            let all = if parts == 2 { pairs(&boards) } else { boards };
            assert_finds_all(&game, len as u64, parts, &all);
        }
    }
    let treblecross = Rules::new(&[(".", "X")], &[], &["XXX"]);
    assert_finds_all(&game("treblecross"), 10, 1, &reachable(&treblecross, 10));
}

#[test]
fn every_sum_of_numbers_can_be_had_and_no_other() {
    let heaps: BTreeSet<String> = (0..=9).map(|heap| heap.to_string()).collect();
    for spec in [
        "nim",
        "kayles",
        "0.07",
        "rule:WIN if n == 3; n - 2 if n > 1",
    ] {
        for game in [game(spec), game(spec).misere()] {
            assert_finds_all(&game, 9, 1, &heaps);
            assert_finds_all(&game, 9, 2, &pairs(&heaps));
        }
    }
    let points = pairs(&heaps).into_iter().map(|pair| pair.replace(' ', ","));
    assert_finds_all(&game("wythoff"), 9, 1, &points.collect());
}

#[test]
fn large_positions_have_the_outcome_asked_for() {
    for (game, size, parts) in [
        (game("treblecross"), 2000, 1),
        (game("treblecross").ring().unwrap(), 100, 2),
        (game("nmttt"), MAX_SIZE, 1),
        (game("nim"), MAX_SIZE, 3),
        (game("lasker"), MAX_SIZE, 4),
        (game("kayles"), MAX_SIZE, 2),
        (game("dawsons-chess"), MAX_SIZE, 1),
        (game("kayles").misere(), MAX_SIZE, 3),
        (game("0.007"), 5000, 10),
        (game("rule:n // 2 if n > 0; n // 3 if n > 0"), MAX_SIZE, 1),
        (game("treblecross").of("X.{n}X").unwrap(), 500, 3),
        (game("cram"), 4, 1),
        (game("chomp"), 4, 1),
    ] {
        let mut solver = Solver::new(&game);
        for outcome in OUTCOMES {
            let sample = Sample::new(size, 6).parts(parts).outcome(outcome);
            let lines = BTreeSet::from_iter(solver.generate(&sample).unwrap());
            assert_eq!(lines.len(), 6);
            for line in lines {
                assert_eq!(line.split(' ').count() as u64, parts);
                assert_eq!(
                    outcome_of(&mut solver, &line),
                    Some(outcome),
                    "{game:?} {line}"
                );
            }
        }
    }
}

#[test]
fn the_only_losing_heap_is_found_among_all() {
    let mut solver = Solver::new(&game("kayles"));
    let sample = |count| Sample::new(MAX_SIZE, count).outcome(Outcome::Loss);
    assert_eq!(solver.generate(&sample(1)).unwrap(), ["0"]);
    let error = solver.generate(&sample(2)).unwrap_err();
    assert!(
        error.problem().contains("only 1 losing position"),
        "{error}"
    );
}

#[test]
fn lines_do_not_depend_on_what_the_solver_knows() {
    for spec in ["kayles", "lasker", "nmttt"] {
        let sample = Sample::new(150, 40).parts(3).seed(7);
        let lines = Solver::new(&game(spec)).generate(&sample).unwrap();
        let mut solver = Solver::with_options(&game(spec), &Options::new().threads(1));
        solver.pattern().unwrap();
        assert_eq!(solver.generate(&sample).unwrap(), lines);
        assert_ne!(solver.generate(&sample.seed(8)).unwrap(), lines);
    }
}

/// Setters keep a seed in place of their tests, so what it gives must not change.
#[test]
fn a_seed_gives_the_lines_that_it_always_gave() {
    let first = |spec, size, parts, seed| {
        let sample = Sample::new(size, 1).parts(parts).outcome(Outcome::Loss);
        Solver::new(&game(spec))
            .generate(&sample.seed(seed))
            .unwrap()
    };
    assert_eq!(first("nim", 1000, 3, 1), ["746 971 289"]);
    assert_eq!(
        first("treblecross", 31, 1, 2),
        [".........X............X........"]
    );
}

#[test]
fn losses_have_few_marks_and_many() {
    let sample = Sample::new(200, 50).outcome(Outcome::Loss);
    let boards = Solver::new(&game("treblecross")).generate(&sample).unwrap();
    let marks: BTreeSet<usize> = boards.iter().map(|it| it.matches('X').count()).collect();
    assert!(
        marks.first() < Some(&5) && marks.last() > Some(&40),
        "{marks:?}"
    );
}

#[test]
fn a_judge_reads_its_input_and_gives_the_outcome() {
    for (judge, spec, verdicts) in [
        (Judge::Uva10561, "treblecross", ["WINNING", "LOSING"]),
        (Judge::Uva11840, "treblecross", ["S", "N"]),
        (Judge::LightOj1401, "nmttt", ["Yes", "No"]),
        (Judge::Uva11534, "nmttt", ["Possible.", "Impossible."]),
    ] {
        for (outcome, verdict) in OUTCOMES.into_iter().zip(verdicts) {
            let sample = Sample::new(30, 20).outcome(outcome).format(judge);
            let input = Solver::new(&game(spec))
                .generate(&sample)
                .unwrap()
                .join("\n");
            let answered = judge.answer(&input, &Options::new()).unwrap();
            assert_eq!(answered.warnings, [""; 0]);
            assert_eq!(answered.output.matches(verdict).count(), 20);
        }
        for other in [game("kayles"), game(spec).misere()] {
            let refused = Solver::new(&other).generate(&Sample::new(9, 1).format(judge));
            assert_eq!(refused.unwrap_err().kind(), ErrorKind::Input);
        }
    }
}
