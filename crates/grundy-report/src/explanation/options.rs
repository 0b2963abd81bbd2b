//! Finds the options of a position's first components, and their values.
//!
//! This is an extra to an answer that has been found already. So all its work is bounded, and
//! where it meets a limit it shows less. Only an interruption makes it fail.

use std::collections::HashMap;

use grundy::blueprint::MoveList;
use grundy::{Component, ErrorKind, Limit, Move, Nimber, Position, Result, Solver};
use indexmap::IndexMap;

use super::components::MOST_ROWS;
use super::mex::{
    MOST_EXPLAINED, MOST_MISERE_OPTIONS, MOST_VALUED, MOST_WITNESSED, Mex, ValuedOption,
};
use crate::presentation::presentation_of;

/// Each option is a copy of its part, which is valued afresh. So only a part of up to this size,
/// such as a strip with some hundreds of marks, has [`MOST_VALUED`] of them valued.
const SMALL_PART_BYTES: u64 = 1 << 16;

/// A part of up to this size has a few valued, for about as much work. A larger one has none.
const LARGE_PART_BYTES: u64 = 1 << 21;
const MOST_VALUED_IF_LARGE: usize = 16;

/// The positions that may be searched for all the options of a component: a few seconds' work at
/// the very worst. Each option gets an even share, though the first does much of the others' work.
const POSITIONS_FOR_ALL: u64 = 1 << 22;

/// No option gets a larger share than one of this many would.
const LEAST_SHARES: usize = 16;

/// The longest segment that a solver with low limits tables anew, which takes a few milliseconds.
const SHORT_TABLE: u64 = 1 << 12;

/// Why the first of `components` have their values. Of equal parts, only one is explained.
pub(super) fn of_components(
    solver: &mut Solver,
    position: &Position,
    components: &[Component],
) -> Result<Vec<Mex>> {
    let presentation = presentation_of(position.game());
    let mut mexes = IndexMap::new();
    for (index, component) in components.iter().enumerate().take(MOST_ROWS) {
        if mexes.len() == MOST_EXPLAINED {
            break;
        }
        let part = position.part_alone(component.part, LARGE_PART_BYTES);
        let key = (part.as_ref().map(Position::to_string), component.cell);
        if mexes.contains_key(&key) {
            continue;
        }
        let label = presentation.label_component(position, index, component);
        let mut mex = Mex {
            name: format!("{} {}", presentation.words().component_name, label.name),
            value: component.value.0,
            options: Vec::new(),
            is_whole: false,
        };
        if let Some(part) = part {
            let valuer = OptionValuer::new(part, component, components);
            unless_refused(valuer.fill(solver, &mut mex))?;
        }
        // A part's other components are taken to stay as they are. This guards against rules under
        // which they do not.
        if !mex.is_borne_out() || (mex.options.is_empty() && mex.value > 0) {
            mex.options.clear();
            mex.is_whole = false;
        }
        mexes.insert(key, mex);
    }
    Ok(mexes.into_values().collect())
}

/// Why the whole of `position` has its misère value, if its options are few and cheap.
pub(super) fn of_misere_sum(solver: &Solver, position: &Position) -> Result<Option<Mex>> {
    let part_count = position.sizes().len();
    let is_small = |part| position.part_alone(part, SMALL_PART_BYTES).is_some();
    if part_count > MOST_ROWS || !(1..=part_count).all(is_small) {
        return Ok(None);
    }
    let MoveList { moves, is_whole } = position.first_moves(MOST_MISERE_OPTIONS);
    if !is_whole {
        return Ok(None);
    }
    let mut thrifty = thrifty(solver, moves.len());
    let mut gather = || {
        let Nimber(value) = thrifty.misere_value(position)?;
        let worded = presentation_of(position.game()).word_moves(position, &moves);
        let mut options = Vec::new();
        for (played, words) in moves.iter().zip(worded) {
            let Nimber(value) = thrifty.misere_value(&position.play(played)?)?;
            let terms = Some(vec![value]);
            options.push(ValuedOption { words, terms });
        }
        Ok(Mex {
            name: "the position".to_owned(),
            value,
            options,
            is_whole: true,
        })
    };
    Ok(unless_refused(gather())?.filter(Mex::is_borne_out))
}

/// A solver that gives up on any of this many options that is slow to value.
fn thrifty(solver: &Solver, option_count: usize) -> Solver {
    let shares = option_count.max(LEAST_SHARES) as u64;
    solver.with_low_limits(SHORT_TABLE, POSITIONS_FOR_ALL / shares)
}

/// `result`, with `None` for any error but an interruption.
fn unless_refused<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
        result => Ok(result.ok()),
    }
}

/// Values the options of one component, by playing in its part alone.
struct OptionValuer {
    part: Position,
    /// As it lies in that part.
    component: Component,
    /// The values of the part's other components.
    others: Vec<u64>,
}

impl OptionValuer {
    fn new(part: Position, component: &Component, all: &[Component]) -> Self {
        let is_other = |other: &&Component| other.part == component.part && *other != component;
        let others = all.iter().filter(is_other).map(|other| other.value.0);
        let others = others.collect();
        let mut component = component.clone();
        component.part = 1;
        Self {
            part,
            component,
            others,
        }
    }

    /// Adds the options to `mex`. On an error, those that were valued stay.
    fn fill(&self, solver: &mut Solver, mex: &mut Mex) -> Result<()> {
        let presentation = presentation_of(self.part.game());
        let is_small = self.part.part_alone(1, SMALL_PART_BYTES).is_some();
        let most = if is_small {
            MOST_VALUED
        } else {
            MOST_VALUED_IF_LARGE
        };
        let MoveList {
            mut moves,
            is_whole,
        } = presentation.moves_near(&self.part, &self.component, most);
        moves.retain(|played| self.is_own(played));

        // A search may have found the value with far less work than its options' values take. But
        // a table that has the value has theirs too, and a long one is not worth making again.
        let mut thrifty = thrifty(solver, moves.len());
        let is_tabled = !presentation.words().may_be_pruned
            || match thrifty.exact_components(&self.part) {
                Ok(_) => false,
                Err(error) if error.limit() == Some(Limit::Size) => true,
                Err(error) => return Err(error),
            };
        let solver = if is_tabled { solver } else { &mut thrifty };

        for played in &moves {
            mex.options.push(self.value(solver, played)?);
        }
        mex.is_whole = is_whole;
        if !is_whole {
            self.add_witnesses(solver, mex, moves)?;
        }
        Ok(())
    }

    fn is_own(&self, played: &Move) -> bool {
        let presentation = presentation_of(self.part.game());
        played.part() == 1 && presentation.is_played_in(&self.part, played, &self.component)
    }

    fn value(&self, solver: &mut Solver, played: &Move) -> Result<ValuedOption> {
        let after = solver.exact_components(&self.part.play(played)?)?;
        Ok(ValuedOption {
            words: presentation_of(self.part.game()).word_choice(&self.part, played),
            terms: after.map(|components| self.without_others(&components)),
        })
    }

    /// The values of `components`, less those of the part's other components.
    fn without_others(&self, components: &[Component]) -> Vec<u64> {
        let mut unmatched: HashMap<u64, usize> = HashMap::new();
        for &other in &self.others {
            *unmatched.entry(other).or_default() += 1;
        }
        let mut terms = Vec::new();
        for Component {
            value: Nimber(value),
            ..
        } in components
        {
            match unmatched.get_mut(value) {
                Some(count @ 1..) => *count -= 1,
                Some(0) | None => terms.push(*value),
            }
        }
        if unmatched.values().all(|&count| count == 0) {
            return terms;
        }
        // The rest of the part has been cut up differently, so only the total can be told.
        let all = components
            .iter()
            .map(|each| &each.value.0)
            .chain(&self.others);
        vec![all.fold(0, |sum, value| sum ^ value)]
    }

    /// Seeks an option for each of the least values that the sample in `mex` lacks. `moves` are
    /// those of its options.
    ///
    /// Beside a sum of some value, the winning moves of the part are those that leave that value.
    /// So the solver finds them among any number, and the options so far make up that sum.
    fn add_witnesses(
        &self,
        solver: &mut Solver,
        mex: &mut Mex,
        mut moves: Vec<Move>,
    ) -> Result<()> {
        let beside = self.others.iter().fold(0, |sum, value| sum ^ value);
        for wanted in 0..mex.value.min(MOST_WITNESSED) {
            if mex
                .options
                .iter()
                .any(|option| option.value() == Some(wanted))
            {
                continue;
            }
            let mut by_value = IndexMap::new();
            for (option, played) in mex.options.iter().zip(&moves) {
                by_value.extend(option.value().map(|value| (value ^ beside, played)));
            }
            let Some(addends) = with_xor(&by_value, wanted ^ beside) else {
                continue;
            };
            let mut sum = vec![self.part.to_string()];
            for played in addends {
                sum.push(self.part.play(played)?.to_string());
            }
            let sum = solver.position(sum.iter().flat_map(|text| text.split_whitespace()))?;
            let found = solver.solve(&sum, 1)?.winning_moves.pop();
            if let Some(found) = found.filter(|found| self.is_own(found)) {
                mex.options.push(self.value(solver, &found)?);
                moves.push(found);
            }
        }
        Ok(())
    }
}

/// At most two of the moves in `by_value` whose values xor to `wanted`.
fn with_xor<'a>(by_value: &IndexMap<u64, &'a Move>, wanted: u64) -> Option<Vec<&'a Move>> {
    if wanted == 0 {
        return Some(Vec::new());
    }
    if let Some(&alone) = by_value.get(&wanted) {
        return Some(vec![alone]);
    }
    let with_partner =
        |(value, &one): (&u64, _)| Some(vec![one, *by_value.get(&(value ^ wanted))?]);
    by_value.iter().find_map(with_partner)
}
