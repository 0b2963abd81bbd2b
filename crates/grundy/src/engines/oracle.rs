//! The oracle that every engine is tested against.
//!
//! It knows a game only through its [`Ruleset`], and plays whole positions straight from the
//! definitions. It never splits a position, and never uses the theory of sums.

use std::collections::HashMap;

use super::engine::{Engine, Part};
use crate::base::{Budget, Move, Nimber, Options, Outcome, SearchSettings, mex};
use crate::rules::{Ruleset, State};

/// Play must end, and positions must be small.
struct Oracle<'a, R: Ruleset> {
    rules: &'a R,
    /// By the parts as they are shown, sorted.
    truths: HashMap<Vec<String>, Truth>,
}

#[derive(Clone, Copy)]
struct Truth {
    outcome: Outcome,
    value: Option<Nimber>,
}

impl<R: Ruleset> Oracle<'_, R> {
    fn truth(&mut self, parts: &[R::Part]) -> Truth {
        let mut key: Vec<String> = parts.iter().map(|part| self.rules.show(part)).collect();
        key.sort();
        if let Some(&known) = self.truths.get(&key) {
            return known;
        }
        let moves = self.rules.every_move(parts);
        let options: Vec<Truth> = moves.iter().map(|each| self.after(parts, each)).collect();
        let can_win = options.iter().any(|option| option.outcome == Outcome::Loss);
        // An option with no value lets the opponent win at once, and is left out.
        let values = options.iter().filter_map(|option| option.value);
        let value = Nimber(mex(values.map(|Nimber(value)| value)));
        let truth = Truth {
            outcome: if can_win { Outcome::Win } else { Outcome::Loss },
            value: (self.rules.state(parts) == State::Quiet).then_some(value),
        };
        self.truths.insert(key, truth);
        truth
    }

    fn after(&mut self, parts: &[R::Part], chosen: &Move) -> Truth {
        let after = self
            .rules
            .play(parts, chosen)
            .expect("a listed move is legal");
        self.truth(&after)
    }
}

/// Checks the engine `E` on each of `positions`, whose parts are separated by spaces: the outcome,
/// the value, every winning move, and that the components add up.
pub(super) fn assert_like_oracle<E: Engine>(rules: &E::Rules, positions: &[String], game: &str) {
    compare::<E>(rules, positions, game, &[SearchSettings::default()]);
}

/// The same under every variation of the fast search's settings.
pub(super) fn assert_like_oracle_however_searched<E: Engine>(
    rules: &E::Rules,
    positions: &[String],
    game: &str,
) {
    compare::<E>(rules, positions, game, &SearchSettings::variations());
}

fn compare<E: Engine>(
    rules: &E::Rules,
    positions: &[String],
    game: &str,
    variations: &[SearchSettings],
) {
    let engine_with = |&settings| E::new(rules, &Options::searching(settings));
    let mut engines: Vec<E> = variations.iter().map(engine_with).collect();
    let truths = HashMap::new();
    let mut oracle = Oracle { rules, truths };
    assert!(!positions.is_empty(), "{game}");
    for position in positions {
        let parse = |text| rules.parse(text, &Budget::default()).unwrap();
        let parts: Vec<Part<E>> = position.split(' ').map(parse).collect();
        let truth = oracle.truth(&parts);
        let mut winning_moves = rules.every_move(&parts);
        let has_ended = rules.some_moves(&parts, 1).is_empty();
        assert_eq!(has_ended, winning_moves.is_empty(), "{game}: {position}");
        winning_moves.retain(|each| oracle.after(&parts, each).outcome == Outcome::Loss);

        for (engine, settings) in engines.iter_mut().zip(variations) {
            let case = format!("{game}: {position}, with {settings:?}");
            let answer = engine.solve(&parts, usize::MAX).expect(&case);
            assert_eq!(answer.outcome, truth.outcome, "{case}");
            assert_eq!(answer.value, truth.value, "{case}");
            assert_eq!(answer.winning_moves, winning_moves, "{case}");
            if let Some(value) = truth.value {
                let components = engine.components(&parts).unwrap().unwrap();
                let sum = components
                    .iter()
                    .fold(Nimber(0), |sum, each| sum ^ each.value);
                assert_eq!(sum, value, "{case}");
            }
        }
    }
}
