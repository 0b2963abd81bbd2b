//! `grundy(n)`, `grundy_segment(kind, n)` and `wins(heaps)`, from formulas, recurrences and tables.

use fastrand::Rng;
use grundy::{Game, MAX_SIZE, Options, Outcome, Solver, Status};
use grundy_report::emit::{Language, source};

use crate::programs::{Call, Trial, check};
use crate::rounds;

/// Only a function that fills a table has this array.
const SIGN_OF_RECURRENCE: &str = "seen[";

/// The trial of `game` at these `sizes`, and on sums of them.
fn trial_at(game: &Game, limit: Option<u64>, sizes: &[u64]) -> Trial {
    let mut trial = Trial::new(game, limit);
    let mut solver = Solver::new(game);
    let mut solve = |heaps: &[u64]| {
        let position = game.position(heaps.iter().map(u64::to_string)).unwrap();
        solver.solve(&position, 0).unwrap()
    };
    for &n in sizes {
        let value = solve(&[n]).value.map_or(u32::MAX.into(), |value| value.0);
        trial.calls.push((Call::Value(n), value.to_string()));
    }
    for heaps in sizes.windows(2).chain(sizes.windows(3)).step_by(5) {
        let wins = u8::from(solve(heaps).outcome == Outcome::Win);
        trial
            .calls
            .push((Call::Wins(heaps.to_vec()), wins.to_string()));
    }
    trial
}

/// The trial of `spec` at its first sizes, and at some up to `last`.
fn trial(spec: &str, last: u64) -> Trial {
    let later = (1..=10).map(|tenths| last * tenths / 10);
    let sizes = Vec::from_iter((0..20).chain(later));
    trial_at(&Game::new(spec).unwrap(), Some(last), &sizes)
}

/// The trial of `spec` at any size.
fn endless_trial(spec: &str) -> Trial {
    let sizes = Vec::from_iter((0..100).chain([99_999, 1 << 40, MAX_SIZE - 1, MAX_SIZE]));
    trial_at(&Game::new(spec).unwrap(), None, &sizes)
}

#[test]
fn formulas_and_tables() {
    let with_win = "rule:n - 1; n - 3; WIN if n == 4";
    let specs = [
        "kayles",
        "lasker",
        "0.3F",
        "0.0",
        "nim",
        "sub:50-1000",
        "sub:90000",
        with_win,
    ];
    let mut trials = Vec::from_iter(specs.map(endless_trial));
    trials.push(trial("0.F6", 300));
    trials.push(trial(
        "rule:n - k * k for k in range(1, isqrt(n) + 1); WIN if n == 7",
        100,
    ));
    assert!(
        trials
            .iter()
            .all(|trial| !trial.cpp().contains(SIGN_OF_RECURRENCE))
    );
    check(&trials);
}

#[test]
fn recurrences_of_sets() {
    let specs = [
        "sub:squares",
        "sub:cubes",
        "sub:primes",
        "sub:primepowers",
        "sub:fibonacci,factorials",
        "allbut:40-60,primes,cubes",
        "sub:2,7,19,31,53,89,100-120,150-151",
        "grundy",
    ];
    let trials = specs.map(|spec| trial(spec, 190));
    assert!(
        trials
            .iter()
            .all(|trial| trial.cpp().contains(SIGN_OF_RECURRENCE))
    );
    check(&trials);
}

#[test]
fn recurrences_of_random_codes() {
    let digits = ["0", "1", "2", "3", "4", "5", "6", "7", "4!", "6!", "7!"];
    for seed in 0..rounds() {
        let rng = &mut Rng::with_seed(seed);
        let mut trials = Vec::new();
        while trials.len() < 20 {
            let mut some = |most| {
                let len = rng.usize(1..=most);
                String::from_iter((0..len).map(|_| rng.choice(digits).unwrap()))
            };
            let (first, repeating) = (some(12), some(3));
            let before_point = rng.choice(["0", "0", "4", "4!"]).unwrap();
            let code = match rng.u8(..4) {
                0 => format!("{before_point}.{first}[{repeating}]"),
                _ => format!("{before_point}.{first}"),
            };
            let trial = trial(&code, 60);
            if trial.cpp().contains(SIGN_OF_RECURRENCE) {
                trials.push(trial);
            }
        }
        check(&trials);
    }
}

#[test]
fn recurrences_of_arithmetic() {
    let rules = [
        "n - k * k for k in range(1, isqrt(n) + 1)",
        "n - d for d in divisors(n) if d * d <= n; n - p for p in prime_factors(n + 1)",
        "n - p for p in primes(n // 2) if p % 4 in [1, 2]; n // 3 if n > 0",
        "n - max(digits(n)) if n > 0; n - min(prime_factors(n)) - popcount(n) if n > 1",
        "Sum(g, n - 2 * g) for g in range(1, n, 3) if is_prime(g + n) or not g & 6",
        "(n - 9) // 2 + (n - 50) % 3 if n > 12; n - (1 << seen) for seen in [0, 3, 5]; Sum() if n == 9",
        "n - gcd(n, k) - (n > 40) for k in range(2, 9) if n and k ** 2 != n >> 1",
        "n - max(1, min(abs(n // 2 - 9), a * b ^ n)) for a in [3, 10] for b in range(a, 12) if -n < 0",
    ];
    let trials = rules.map(|moves| trial(&format!("rule:{moves}"), 150));
    for trial in &trials {
        assert!(trial.cpp().contains(SIGN_OF_RECURRENCE), "{}", trial.label);
    }
    check(&trials);
}

#[test]
fn a_long_period_is_filled_once_and_wraps() {
    let mut trials = vec![endless_trial("0.16")];

    // These values rise, and have no proof. Sizes early in a period need the fewest to be computed.
    let (game, limit) = (Game::new("allbut:7000").unwrap(), 100_000);
    let mut rising = Trial::new(&game, Some(limit));
    let pattern = Solver::with_options(&game, &Options::new().limit(limit)).pattern();
    let status = pattern.unwrap().status;
    let formula = status.formula().unwrap();
    for n in [5, formula.period() + 6, (formula.period() << 40) + 7] {
        let value = formula.value(n).unwrap().0;
        rising.calls.push((Call::Value(n), value.to_string()));
    }
    trials.push(rising);
    assert!(trials.iter().all(|trial| trial.cpp().contains("periods")));
    check(&trials);
}

#[test]
fn rare_heaps_shorten_a_long_recurrence() {
    // The common values of the last depend on the heap's parity.
    let trials = ["grundy", "0.16", "0.6", "0.104"].map(|spec| trial(spec, 32_000));
    assert!(trials.iter().all(|trial| trial.cpp().contains("RARE")));
    assert!(trials[3].cpp().contains("COMMON_ODD"));
    check(&trials);
}

#[test]
fn every_kind_of_segment() {
    let dawson = Game::from_rules("moves = ['. -> X']\nforbid = ['XX']").unwrap();
    let sos = Game::from_rules("moves = ['. -> S', '. -> O']\nwin = ['SOS']").unwrap();
    let [treblecross, nmttt] = ["treblecross", "nmttt"].map(|name| Game::new(name).unwrap());
    // At the last limit, Python gets a table.
    let games = [
        (&nmttt, 99),
        (&dawson, 400),
        (&sos, 8),
        (&treblecross, 3),
        (&treblecross, 9000),
    ];
    let trials = games.map(|(game, last)| {
        let mut trial = Trial::new(game, Some(last));
        for (kind, values) in Solver::new(game).kind_tables(last).unwrap() {
            for (n, value) in (0..).zip(values).filter(|&(n, _)| n < 40 || n == last) {
                trial
                    .calls
                    .push((Call::Segment(kind.clone(), n), value.to_string()));
            }
        }
        trial
    });
    assert!(!trials[4].sources[1].contains("seen"));
    check(&trials);
}

#[test]
fn source_says_what_it_lacks() {
    let warnings = |game: Game, limit: u64| {
        let mut solver = Solver::with_options(&game, &Options::new().limit(limit));
        let pattern = solver.pattern().unwrap();
        assert!(!matches!(pattern.status, Status::Proved(_)));
        let source = source(Language::Python, &mut solver, &pattern, Some(limit));
        source.unwrap().warnings.concat()
    };
    let named = |name| Game::new(name).unwrap();
    let searched = Game::from_rules("moves = ['. -> X']\nforbid = ['XXX']").unwrap();
    assert!(warnings(searched, 9).contains("do not fall into segments"));
    assert!(warnings(named("treblecross").ring().unwrap(), 99).contains("two ends"));
    assert!(warnings(named("treblecross"), 50_000).contains("seconds"));
    let with_win = "rule:n - k * k for k in range(1, isqrt(n) + 1); WIN if n == 3";
    assert!(warnings(named(with_win), 40_000).contains("64 kB"));
    assert_eq!(warnings(named("treblecross"), 200), "");
}
