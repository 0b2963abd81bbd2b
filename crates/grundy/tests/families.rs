//! Tables, patterns and certificates of families, against the values of their members.

// Its comparison of whole answers is not needed here.
#[allow(dead_code, unused_imports)]
mod common;

use common::{Oracle, Rules};
use grundy::{ErrorKind, Game, MAX_SIZE, Nimber, Options, Solver, Status, check};

const PINS: &str = "moves = ['X -> .', 'XX -> ..']";

fn game(spec: &str) -> Game {
    let is_rule_text = spec.starts_with("moves");
    let read = if is_rule_text {
        Game::from_rules
    } else {
        Game::new
    };
    read(spec).unwrap()
}

/// The value that `solve` gives the member for `n`, in which `{n}` is a count if `is_count`.
fn member_value(solver: &mut Solver, family: &str, is_count: bool, n: u64) -> Option<u64> {
    let filling = if is_count {
        format!("{{{n}}}")
    } else {
        n.to_string()
    };
    let member = family.replace("{n}", &filling);
    let position = solver.position(member.split(' ')).ok()?;
    Some(solver.solve(&position, 0).ok()?.value?.0)
}

/// Checks the table and the pattern of a family against `solve`, and returns the pattern's status.
fn assert_like_solve(game: Game, family: &str) -> &'static str {
    let is_count = game.rules().is_some();
    let mut plain = Solver::new(&game);
    let mut value = |n| member_value(&mut plain, family, is_count, n);
    let mut solver = Solver::new(&game.of(family).unwrap());
    for (n, tabled) in (0..).zip(solver.table(150).unwrap()) {
        assert_eq!(Some(tabled.into()), value(n), "{family} at {n}");
    }
    let pattern = solver.pattern().unwrap();
    assert!(pattern.kinds.is_empty());
    if let Status::Proved(proved) = &pattern.status {
        for n in (0..150).chain(MAX_SIZE - 300..MAX_SIZE - 200) {
            let by_formula = proved.formula().value(n).map(|Nimber(value)| value);
            assert_eq!(by_formula, value(n), "{family} at {n}");
        }
        let (checked, again) = check(pattern.certificate().unwrap(), &Options::new()).unwrap();
        assert_eq!((checked.family(), &again), (Some(family), proved));
    }
    pattern.status.name()
}

#[test]
fn one_heap_or_one_segment_is_proved() {
    for (spec, family) in [
        ("kayles", "{n}"),
        ("kayles", "{n} 5"),
        ("kayles", "1e18 {n} 7"),
        ("nim", "{n} 5"),
        ("lasker", "{n} 1000"),
        (PINS, "X{n}"),
        (PINS, "XXX{n}X{30}"),
        (PINS, "X{100}.X{n}.XXX"),
        (PINS, "(X){n} XXXXX"),
        ("nmttt", "X.{n}O"),
        ("nmttt", "...X.{n}"),
        ("nmttt", "X..{n}X ..."),
    ] {
        assert_eq!(assert_like_solve(game(spec), family), "proved", "{family}");
    }
}

#[test]
fn one_segment_is_proved_on_a_ring_whichever_is_chosen_first() {
    for (spec, family) in [(PINS, "X{n}"), (PINS, "XX{n}"), (PINS, "X{n}.X")] {
        let ring = game(spec).ring().unwrap();
        assert_eq!(assert_like_solve(ring.clone(), family), "proved");
        let table = |game: Game| Solver::new(&game).table(30).unwrap();
        let ring_last = game(spec).of(family).unwrap().ring().unwrap();
        assert_eq!(table(ring_last), table(ring.of(family).unwrap()));
    }
}

#[test]
fn other_families_are_at_best_conjectured() {
    for (spec, family) in [
        ("kayles", "{n} {n}"),
        ("kayles", "{n}e1"),
        ("kayles", "{n}^2"),
        (PINS, "(XX){n}"),
        (PINS, "(X.){n}"),
        ("nmttt", ".{n}X.{n}"),
    ] {
        let status = assert_like_solve(game(spec), family);
        assert_eq!(status, "conjectured", "{family}");
    }
}

#[test]
fn a_cheap_family_is_searched_further_than_a_dear_one() {
    let searched_to = |spec, family| {
        let options = Options::new().max_positions(100_000);
        let mut solver = Solver::with_options(&game(spec).of(family).unwrap(), &options);
        solver.pattern().unwrap().computed_to
    };
    assert!(searched_to("nmttt", ".{n}X.{n}") > 10_000);
    let clobber = "moves = ['XO -> .X', 'OX -> .O']\nmirror = true";
    assert!(searched_to(clobber, "(XO){n}") < 200);
    assert_eq!(searched_to("kayles", "2^{n}"), 59);
}

#[test]
fn a_heap_larger_than_n_is_read_up_to_the_limit_and_in_every_chunk() {
    let last = 70_000;
    let game = Rules::new(&[("XXX", "...")], &[], &[]).game();
    let table = |family, last| {
        let options = Options::new().limit(last);
        let mut solver = Solver::with_options(&game.clone().of(family).unwrap(), &options);
        solver.table(last).unwrap()
    };
    assert_eq!(table("X{n}X{50}", last), table("X{n}", last + 50)[50..]);
}

#[test]
fn random_rules_and_runs_agree_with_solve_and_with_a_whole_board_search() {
    let (mut views, mut compared) = (0, 0);
    for seed in 0..400 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let rules = Rules::random(&mut rng, 2);
        let mut cells = |len| rules.random_board(&mut rng, len, 2).unwrap_or_default();
        let (left, run, right) = (cells(seed as usize % 4), cells(1), cells(seed as usize % 3));
        let family = format!("{left}{run}{{n}}{right}");
        let options = Options::new().max_positions(20_000);
        let Ok(game) = rules.game().of(&family) else {
            continue;
        };
        let mut solver = Solver::with_options(&game, &options);
        if solver.is_searched() != Ok(false) {
            continue;
        }
        views += 1;
        let mut plain = Solver::with_options(&rules.game(), &options);
        let mut oracle = Oracle::new(rules.clone());
        for n in (0..60).chain([200, 201]) {
            let tabled = solver.collect_range(n..=n, false);
            let tabled = tabled.ok().map(|columns| u64::from(columns[0][0]));
            let solved = member_value(&mut plain, &family, true, n);
            assert_eq!(tabled, solved, "{rules:?} {family} at {n}");
            let board = format!("{left}{}{right}", run.repeat(n as usize));
            if tabled.is_some()
                && (1..=7).contains(&board.len())
                && let Ok((value, _)) = oracle.solve(&[board])
            {
                assert_eq!(tabled, value, "{rules:?} {family} at {n}");
                compared += 1;
            }
        }
    }
    assert!(views > 50 && compared > 200, "{views} {compared}");
}

#[test]
fn a_member_with_no_value_is_named_with_a_later_start() {
    for (spec, family, problem, start) in [
        ("nmttt", "X.{n}X", "n = 0: `X.{0}X` holds", Some(1)),
        ("treblecross", "X.{n}X", "`X...{n}X` is the same", Some(2)),
        ("treblecross", "X.{n}X.{n}", "n = 1:", Some(2)),
        ("treblecross", "XX.{n}", "can be won at once", None),
        ("treblecross", "X{n}", "n = 3: `X{3}` has been won", None),
    ] {
        let mut solver = Solver::new(&game(spec).of(family).unwrap());
        for error in [solver.table(9).unwrap_err(), solver.pattern().unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::Input);
            assert!(error.problem().contains(problem), "{error}");
            let mend = start.map(|start| format!("a table can start later with --from {start}"));
            assert_eq!(error.mend(), mend.as_deref());
        }
        if let Some(start) = start {
            assert!(solver.collect_range(start..=99, false).is_ok());
        }
    }
}

#[test]
fn a_bad_family_is_refused_with_its_mistake() {
    let too_long = format!("{}X{{n}}", ".".repeat(10_000));
    for (spec, family, naming) in [
        ("nmttt", "", "needs `{n}`"),
        ("nmttt", "X.{5}", "needs `{n}`"),
        ("nmttt", "X.n", "single quotes"),
        ("nmttt", "X.{N}", "for `{N}`\n    X.{N}\n      ^"),
        ("nmttt", ".{n}X.{k}", "for `{k}`"),
        ("nmttt", ".{2n+1}", "is a formula"),
        ("nmttt", ".{n}Q", "`Q` is not a symbol"),
        ("nmttt", "{n}X", "a count must follow a cell"),
        ("nmttt", ".{n}X.{1e18}", "too long"),
        ("nmttt", &too_long, "too large"),
        ("kayles", "2{n}", "does not multiply"),
        ("kayles", "X{n}", "not a whole number"),
        ("kayles", "{n},5", "use spaces"),
    ] {
        let error = game(spec).of(family).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains(naming), "{error}");
    }
}

#[test]
fn only_a_certificate_of_a_family_has_format_version_2() {
    let certificate = |game: &Game| {
        let pattern = Solver::new(game).pattern().unwrap();
        pattern.certificate().unwrap().to_owned()
    };
    let plain = certificate(&game("kayles"));
    assert!(plain.contains("\"version\": 1,") && !plain.contains("\"of\""));
    let sample = include_str!("samples/v2-pins.json");
    assert_eq!(certificate(&game(PINS).of("XX{n}").unwrap()), sample);
    assert!(check(sample, &Options::new()).is_ok());
    for (old, new, kind) in [
        ("XX{n}", "X{n}", ErrorKind::Check),
        ("XX{n}", "(XX){n}", ErrorKind::Check),
        ("XX{n}", "XX", ErrorKind::Input),
        ("\"of\"", "\"off\"", ErrorKind::Input),
        ("\"version\": 2", "\"version\": 1", ErrorKind::Check),
        ("\"version\": 2", "\"version\": 3", ErrorKind::Input),
    ] {
        let error = check(&sample.replace(old, new), &Options::new()).unwrap_err();
        assert_eq!(error.kind(), kind, "{new}: {error}");
    }
}
