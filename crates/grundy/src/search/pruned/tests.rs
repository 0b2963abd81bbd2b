//! The search against a plain recursion, on random games, under every setting.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::key::Key;
use super::knowledge::ValueFinding;
use super::table::KeyTable;
use super::{OptionList, PackedRules, PackedSearch};
use crate::base::{ErrorKind, Limit, Nimber, Options, Result, SearchSettings, ToUsize, mex};

/// Position n has options that are sums of lower positions. Its key has 1 to 7 words.
#[derive(Clone)]
struct ListedGame {
    options: Arc<Vec<Vec<ListedSum>>>,
}

struct ListedSum {
    known: u32,
    parts: Vec<u64>,
}

fn key_of(position: u64) -> Vec<u64> {
    let mut key = vec![0; (position % 7).to_usize()];
    key.push(position);
    key
}

impl PackedRules for ListedGame {
    fn options(&mut self, position: &[u64], list: &mut OptionList) -> Result<()> {
        for option in &self.options[position[position.len() - 1].to_usize()] {
            for &part in &option.parts {
                list.part(&key_of(part), self.options[part.to_usize()].len() as u32);
            }
            list.end(option.known);
        }
        Ok(())
    }
}

impl ListedGame {
    /// Its parts are a `shrink`-th of the position at most, which bounds the length of play.
    fn random(rng: &mut fastrand::Rng, positions: u64, most_options: u32, shrink: u64) -> Self {
        let mut options = vec![Vec::new()];
        for position in 1..positions {
            let count = rng.u32(..=most_options);
            let option = |_| ListedSum {
                known: rng.u32(..=count / 6),
                parts: (0..rng.u32(..4))
                    .map(|_| rng.u64(..position.div_ceil(shrink)))
                    .collect(),
            };
            options.push((0..count).map(option).collect());
        }
        let options = Arc::new(options);
        Self { options }
    }

    fn values(&self) -> Vec<u64> {
        let mut values: Vec<u64> = Vec::new();
        for options in self.options.iter() {
            let value_of = |sum: &ListedSum| {
                let parts = sum.parts.iter().map(|part| values[part.to_usize()]);
                parts.fold(u64::from(sum.known), |a, b| a ^ b)
            };
            let value = mex(options.iter().map(value_of));
            values.push(value);
        }
        values
    }
}

#[test]
fn random_games_have_their_values_under_every_setting() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut largest = 0;
    for (positions, most_options, shrink) in [(60, 4, 1), (2000, 12, 6), (40, 900, 5)].repeat(4) {
        let game = ListedGame::random(&mut rng, positions, most_options, shrink);
        let values = game.values();
        largest = largest.max(values.iter().copied().max().unwrap());
        for settings in SearchSettings::variations() {
            let mut search =
                PackedSearch::with_options(game.clone(), &Options::searching(settings));
            for _ in 0..20 {
                let position = rng.u64(..positions);
                let (key, value) = (key_of(position), values[position.to_usize()]);
                let guess = rng.u64(..=value + 2);
                assert_eq!(search.has_value(&key, Nimber(guess)), Ok(guess == value));
                assert_eq!(search.value(&key), Ok(Nimber(value)), "{settings:?}");
            }
        }
    }
    assert!(largest > 64, "some values should be past a word of bits");
}

/// From n the only move is to `next(n)`, if there is one.
#[derive(Clone)]
struct Chain(fn(u64) -> Option<u64>);

impl PackedRules for Chain {
    fn options(&mut self, position: &[u64], list: &mut OptionList) -> Result<()> {
        if let Some(next) = self.0(position[0]) {
            list.part(&[next, 0], 1);
            list.end(0);
        }
        Ok(())
    }
}

const COUNTDOWN: Chain = Chain(|n| n.checked_sub(1));

#[test]
fn play_may_be_deep() {
    assert_eq!(PackedSearch::new(COUNTDOWN).value(&[50_001]), Ok(Nimber(1)));
}

#[test]
fn a_loop_is_shown() {
    let error = PackedSearch::new(Chain(|n| Some((n + 1) % 3))).value(&[7]);
    let message = "play can go on for ever, in the loop [2] -> [0] -> [1] -> [2]";
    assert_eq!(error.unwrap_err().to_string(), message);
}

#[test]
fn a_limit_refuses_one_question_and_spares_the_next() {
    let cases = [
        (Options::new().max_positions(1000), Limit::Positions),
        (Options::new().max_memory(1 << 20), Limit::Memory),
    ];
    for (options, limit) in cases {
        let mut search = PackedSearch::with_options(COUNTDOWN, &options);
        assert_eq!(search.value(&[1 << 40]).unwrap_err().limit(), Some(limit));
        assert_eq!(search.value(&[501]), Ok(Nimber(1)));
    }
}

#[test]
fn a_cancelled_search_stops() {
    let flag = Arc::new(AtomicBool::new(false));
    let observed = flag.clone();
    let options = Options::new().cancel_on(flag);
    let options = options.observe(move |_| observed.store(true, Ordering::Relaxed));
    let error = PackedSearch::with_options(COUNTDOWN, &options).value(&[1 << 40]);
    assert_eq!(error.unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn threads_that_fight_over_one_bucket_never_read_a_mixed_entry() {
    let table = KeyTable::new(3, 1).unwrap();
    let fight = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut hits = 0;
        for _ in 0..200_000 {
            let words = [rng.u64(1..3), rng.u64(1..3), rng.u64(1..3)];
            let own = ValueFinding::Value((9 * words[0] + 3 * words[1] + words[2]) as u32);
            let found = table.get(Key::new(&words));
            assert!(found == own || found == ValueFinding::NOTHING);
            hits += u32::from(found == own);
            table.put(Key::new(&words), own, 0);
        }
        assert!(hits > 0);
    };
    std::thread::scope(|scope| {
        for seed in 0..3 {
            scope.spawn(move || fight(seed));
        }
    });
}
