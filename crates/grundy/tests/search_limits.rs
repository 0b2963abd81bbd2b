//! The search holds to its budget, and what came before never costs a question its answer.

use std::cell::Cell;
use std::iter;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use grundy::{Answer, ErrorKind, Game, Limit, Moves, Nimber, Options, Search, Solver};

const KIB: u64 = 1 << 10;

/// Positions of different families share no play. A count goes down by 1 or 2, or splits in two.
fn families(&(family, count): &(u32, u32), moves: &mut Moves<(u32, u32)>) {
    if count == u32::MAX {
        return moves.win();
    }
    for smaller in count.saturating_sub(2)..count {
        moves.to((family, smaller));
    }
    if count > 1 {
        moves.sum([(family, count / 2), (family, count / 3)]);
    }
    // The first part can be won at once, so the second is listed and never searched.
    if count % 97 == 96 {
        moves.sum([(family, u32::MAX), (family, count + 1)]);
    }
}

fn countdown(&n: &u64, moves: &mut Moves<u64>) {
    if n > 0 {
        moves.to(n - 1);
    }
}

#[test]
fn a_question_that_is_answered_alone_is_answered_after_any_others() {
    let mut random = fastrand::Rng::with_seed(12);
    let mut refusals = 0;
    for _ in 0..20 {
        let options = Options::new()
            .max_memory(random.u64(50..400) * KIB)
            .max_positions(random.u64(500..3000));
        let mut used = Search::with_options(families, &options);
        for _ in 0..30 {
            let (family, count) = (random.u32(..4), random.u32(..3000));
            let mut new = Search::with_options(families, &options);
            let mut free = Search::new(families);
            let is_answered_alone;
            let is_answered;
            if random.bool() {
                let parts = [(family, count), (0, count / 2)];
                let answer = used.solve(parts, 5).ok();
                is_answered_alone = new.solve(parts, 5).is_ok();
                is_answered = answer.is_some();
                assert!(!is_answered || answer == free.solve(parts, 5).ok());
            } else {
                let sizes = || (0..count).map(|size| (family, size));
                let table = used.table(sizes()).ok();
                is_answered_alone = new.table(sizes()).is_ok();
                is_answered = table.is_some();
                assert!(!is_answered || table == free.table(sizes()).ok());
            }
            assert!(is_answered || !is_answered_alone, "{options:?}");
            refusals += u32::from(!is_answered);
        }
    }
    assert!((100..500).contains(&refusals), "{refusals} refusals");
}

#[test]
fn a_refused_question_leaves_no_trace_and_an_answered_one_stays() {
    let calls = Cell::new(0);
    let counted = |n: &u64, moves: &mut Moves<u64>| {
        calls.set(calls.get() + 1);
        countdown(n, moves);
    };
    let mut search = Search::with_options(counted, &Options::new().max_positions(1000));
    assert_eq!(search.value(901), Ok(Some(Nimber(1))));
    for _ in 0..3 {
        let refusal = search.value(2500).unwrap_err();
        assert_eq!(refusal.limit(), Some(Limit::Positions));
    }
    calls.set(0);
    assert_eq!(search.value(1800), Ok(Some(Nimber(0))));
    assert_eq!(calls.get(), 1800 - 901);
}

#[test]
fn one_positions_options_count_against_each_limit() {
    let endless_rules: [fn(&mut Moves<u64>, u64); 4] = [
        |moves, count| moves.to(count),
        |moves, _| moves.to(1),
        |moves, _| moves.sum([]),
        |moves, _| moves.sum(iter::repeat(1)),
    ];
    for give in endless_rules {
        let rules = |_: &u64, moves: &mut Moves<u64>| {
            for count in 1.. {
                give(moves, count);
                if moves.is_stopped() {
                    return;
                }
            }
        };
        let limit_met = |options| Search::with_options(rules, &options).value(0).unwrap_err();
        let by_count = limit_met(Options::new().max_positions(1000));
        assert_eq!(by_count.limit(), Some(Limit::Positions));
        let by_memory = limit_met(Options::new().max_memory(100 * KIB));
        assert_eq!(by_memory.limit(), Some(Limit::Memory));
    }
    let small = Options::new().max_memory(100 * KIB);
    let endless_sum = Search::with_options(countdown, &small).solve(iter::repeat(1), 1);
    assert_eq!(endless_sum.unwrap_err().limit(), Some(Limit::Memory));
    let endless_table = Search::with_options(countdown, &small).table(iter::repeat(1));
    assert_eq!(endless_table.unwrap_err().limit(), Some(Limit::Memory));
}

#[test]
fn what_a_position_holds_outside_itself_is_weighed() {
    let shorten = |text: &String, moves: &mut Moves<String>| {
        if let Some(rest) = text.strip_prefix('a') {
            moves.to(rest.to_owned());
        }
    };
    let search = || Search::with_options(shorten, &Options::new().max_memory(400 * KIB));
    assert_eq!(search().value("a".repeat(1001)), Ok(Some(Nimber(1))));
    let weighed = search().weighing(String::capacity).value("a".repeat(1001));
    assert_eq!(weighed.unwrap_err().limit(), Some(Limit::Memory));
}

#[test]
fn a_cancellation_at_any_moment_spoils_nothing() {
    let mut cancellations = 0;
    for moment in 1..40 {
        let cancel = Arc::new(AtomicBool::new(false));
        let reports = AtomicU64::new(0);
        let flag = cancel.clone();
        let options = Options::new().max_positions(50_000).observe(move |_| {
            let is_time = reports.fetch_add(1, Ordering::Relaxed) + 1 == moment;
            flag.fetch_or(is_time, Ordering::Relaxed);
        });
        let mut search = Search::with_options(countdown, &options.cancel_on(cancel.clone()));
        assert_eq!(search.value(11), Ok(Some(Nimber(1))));
        // The later moments fall while the refused question is being taken back.
        let error = search.value(1_000_000).unwrap_err();
        cancellations += u32::from(error.kind() == ErrorKind::Interrupted);
        if cancel.swap(false, Ordering::Relaxed) {
            assert_eq!(search.value(40_001), Ok(Some(Nimber(1))));
        }
    }
    assert!((10..39).contains(&cancellations), "{cancellations}");
}

#[test]
fn rules_that_panic_spoil_nothing() {
    let is_first = Cell::new(true);
    let mut search = Search::new(|n: &u64, moves: &mut Moves<u64>| {
        assert!(*n != 3 || !is_first.replace(false));
        countdown(n, moves);
    });
    assert!(catch_unwind(AssertUnwindSafe(|| search.value(9))).is_err());
    assert_eq!(search.value(9), Ok(Some(Nimber(1))));
}

/// The answers for empty strips of `sizes` cells: from one solver in turn, and from a new one each.
fn in_turn_and_alone(rules: &str, options: &Options, sizes: &[u32]) -> [Vec<Option<Answer>>; 2] {
    let game = Game::from_rules(rules).unwrap();
    let solve = |solver: &mut Solver, size: &u32| {
        let position = game.position([size.to_string()]).unwrap();
        solver.solve(&position, 10).ok()
    };
    let mut used = Solver::with_options(&game, options);
    let in_turn = sizes.iter().map(|size| solve(&mut used, size));
    let alone = |size| solve(&mut Solver::with_options(&game, options), size);
    [in_turn.collect(), sizes.iter().map(alone).collect()]
}

#[test]
fn the_memo_answers_a_strip_after_any_others_as_it_does_alone() {
    // The last two moves never match, but they might loop, so the game stays with the memo.
    let rules = "moves = ['. -> X', 'AB -> BA', 'BA -> AB']\nforbid = ['XXX']";
    let options = Options::new().max_memory(1024 * KIB);
    let sizes = [300, 60, 20, 21, 22, 23, 24, 25, 26, 27, 28, 60, 5, 20];
    let [in_turn, alone] = in_turn_and_alone(rules, &options, &sizes);
    assert_eq!(in_turn, alone);
    assert!(alone[0].is_none() && alone[2].is_some());
}

#[test]
fn the_fast_search_answers_a_strip_after_any_others_if_it_does_alone() {
    let rules = "moves = ['. -> X']\nforbid = ['XXX']";
    let options = Options::new().max_memory(1024 * KIB);
    let options = options.max_positions(30_000).threads(1);
    let sizes = [300, 20, 25, 31, 35, 41, 33, 61, 29, 5];
    let [in_turn, alone] = in_turn_and_alone(rules, &options, &sizes);
    assert!(alone[0].is_none() && alone[2].is_some());
    for (in_turn, alone) in in_turn.iter().zip(&alone) {
        assert!(alone.is_none() || in_turn == alone, "{alone:?}");
    }
}
