//! Answers from a conjecture, for positions that are past the limits.

use std::collections::HashMap;
use std::sync::Arc;

use super::position::Position;
use super::solver::Solver;
use crate::base::{Answer, Component, Error, ErrorKind, Limit, Nimber, Outcome, Result};
use crate::pattern::{Law, Pattern, Status};
use crate::proof::Formula;
use crate::rules::{Family, TablePlace};

/// What a solver keeps from one conjectured answer to the next.
#[derive(Default)]
pub(super) struct Conjectures {
    /// By the family whose pattern has been sought, or `None` for the game's own table.
    found: HashMap<Option<Family>, Arc<Found>>,
    /// The least size of the game's own table that has been refused by itself, and why. A search
    /// would spend its whole budget again on each larger one.
    refused: Option<(u64, Error)>,
}

/// What the search for a pattern came to.
struct Found {
    ground: Ground,
    computed_to: u64,
}

/// What a conjecture can rest on.
enum Ground {
    Period(Formula),
    Law(Law),
    Nothing,
}

/// What can be said of a position's parts.
enum Reply<T> {
    Exact(T),
    /// The position was refused, and this is where its parts stand in tables.
    Refused {
        places: Vec<TablePlace>,
        refusal: Error,
    },
}

impl Solver {
    /// Changes [`Options::conjecture`](crate::Options::conjecture), and keeps what is known.
    #[doc(hidden)]
    pub fn allow_conjectures(&mut self, allowed: bool) {
        self.options.conjecture = allowed;
    }

    /// The exact answer or, where that is refused and the options allow it, a conjectured one.
    pub(super) fn solve_or_conjecture(
        &mut self,
        position: &Position,
        max_moves: usize,
    ) -> Result<Answer> {
        let exactly = |solver: &mut Self| solver.solve_exactly(position, max_moves);
        let values = match self.reply(position, exactly)? {
            Reply::Exact(answer) => return Ok(answer),
            Reply::Refused { places, refusal } => {
                self.conjectured_values(position, &places, refusal)?
            }
        };
        let mut answer = if values.contains(&None) {
            Answer::without_value(Outcome::Win, Vec::new())
        } else {
            Answer::of_value(known_xor(&values), Vec::new())
        };
        answer.more_moves = answer.outcome == Outcome::Win;
        answer.conjectured = true;
        Ok(answer)
    }

    /// The same for the components. They are `None` where only the outcome is conjectured.
    pub(super) fn components_or_conjecture(
        &mut self,
        position: &Position,
    ) -> Result<Option<Vec<Component>>> {
        let exactly = |solver: &mut Self| solver.exact_components(position);
        let values = match self.reply(position, exactly)? {
            Reply::Exact(components) => return Ok(components),
            Reply::Refused { places, refusal } => {
                self.conjectured_values(position, &places, refusal)?
            }
        };
        let component = |(part, (len, value)): (usize, (u64, Option<Nimber>))| {
            Some(Component {
                part,
                cell: 1,
                len,
                value: value?,
                cells: Box::default(),
                vertices: Box::default(),
            })
        };
        let valued = position.sizes().into_iter().zip(values);
        Ok((1..).zip(valued).map(component).collect())
    }

    /// Asks `exactly`. A refusal is an error unless a conjecture may stand in for the answer.
    fn reply<T>(
        &mut self,
        position: &Position,
        exactly: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Reply<T>> {
        let known_refusal = self.known_refusal(position);
        let refusal = match known_refusal.map_or_else(|| exactly(self), Err) {
            Ok(exact) => return Ok(Reply::Exact(exact)),
            Err(error) => error,
        };
        // Misère play has no conjectures, since values do not add there.
        if self.game.is_misere || !matches!(refusal.limit(), Some(Limit::Size | Limit::Positions)) {
            return Err(refusal);
        }
        let Some(places) = position.sum.places_in_tables() else {
            return Err(refusal);
        };
        if !self.options.conjecture {
            let mend = refusal.mend().unwrap_or_default().to_owned();
            let mend = format!("{mend}, or accept a conjecture with --conjecture");
            return Err(refusal.with_mend(mend));
        }
        let least_refused = self.conjectures.refused.as_ref().map(|(size, _)| *size);
        if let [TablePlace { family: None, size }] = places[..]
            && refusal.limit() == Some(Limit::Positions)
            && least_refused.is_none_or(|least| size < least)
        {
            self.conjectures.refused = Some((size, refusal.clone()));
        }
        Ok(Reply::Refused { places, refusal })
    }

    /// An earlier refusal that `position` would meet too, if a conjecture may take its place.
    fn known_refusal(&self, position: &Position) -> Option<Error> {
        let (least, refusal) = self.conjectures.refused.as_ref()?;
        if !self.options.conjecture {
            return None;
        }
        let places = position.sum.places_in_tables()?;
        let found = self.conjectures.found.get(&None)?;
        let can_answer = places.iter().all(|place| found.value(place.size).is_some());
        (can_answer && places.iter().any(|place| place.size >= *least)).then(|| refusal.clone())
    }

    /// The value of each part of `position`. At most one is `None`: then that part wins, by a law
    /// of outcomes, and the others cancel. Where even that cannot be said, the `refusal` stands.
    fn conjectured_values(
        &mut self,
        position: &Position,
        places: &[TablePlace],
        refusal: Error,
    ) -> Result<Vec<Option<Nimber>>> {
        let excuse = |reason: &str| {
            let place = format!("nothing to conjecture from, as {reason}");
            refusal.clone().at(place)
        };
        let mut values = Vec::new();
        for (TablePlace { family, size }, text) in places.iter().zip(position.sum.show()) {
            let found = self.found(family)?;
            let mut value = found.value(*size);
            if value.is_none() && *size <= found.computed_to {
                let part = self.position([text])?;
                value = self.solve_exactly(&part, 0)?.value;
            }
            values.push(match (value, found.loses(*size)) {
                (Some(value), _) => Some(value),
                (None, Some(loses)) => loses.then_some(Nimber(0)),
                (None, None) => return Err(excuse(&found.why_silent())),
            });
        }
        match values.iter().filter(|value| value.is_none()).count() {
            0 => Ok(values),
            1 if known_xor(&values) == 0 => Ok(values),
            _ => Err(excuse(
                "the law that was found gives only outcomes, which do not settle a sum of two wins",
            )),
        }
    }

    fn found(&mut self, family: &Option<Family>) -> Result<Arc<Found>> {
        if let Some(found) = self.conjectures.found.get(family) {
            return Ok(found.clone());
        }
        let own_family = std::mem::replace(&mut self.game.family, family.clone());
        let pattern = self.pattern();
        self.game.family = own_family;
        let found = Arc::new(match pattern {
            Ok(pattern) => Found::of(pattern),
            // A table may hold positions with no value, or with a fault, that play never reaches.
            Err(error) if error.kind() == ErrorKind::Input => Found {
                ground: Ground::Nothing,
                computed_to: 0,
            },
            Err(error) => return Err(error),
        });
        self.conjectures.found.insert(family.clone(), found.clone());
        Ok(found)
    }
}

/// The xor of those `values` that are known.
fn known_xor(values: &[Option<Nimber>]) -> u64 {
    values
        .iter()
        .flatten()
        .fold(0, |xor, Nimber(value)| xor ^ value)
}

impl Found {
    fn of(pattern: Pattern) -> Self {
        let ground = match (pattern.status, pattern.law) {
            _ if pattern.is_too_short => Ground::Nothing,
            (Status::Proved(proved), _) => Ground::Period(proved.formula().clone()),
            (Status::Conjectured(formula), _) => Ground::Period(formula),
            (Status::None, Some(law)) => Ground::Law(law),
            (Status::None, None) => Ground::Nothing,
        };
        let computed_to = pattern.computed_to;
        Self {
            ground,
            computed_to,
        }
    }

    /// Within the table, this is the true value.
    fn value(&self, size: u64) -> Option<Nimber> {
        match &self.ground {
            Ground::Period(formula) => formula.value(size),
            Ground::Law(law) => law.value(size),
            Ground::Nothing => None,
        }
    }

    fn loses(&self, size: u64) -> Option<bool> {
        match &self.ground {
            Ground::Law(law) => law.loses(size),
            Ground::Period(_) | Ground::Nothing => None,
        }
    }

    /// Why it says nothing of some size.
    fn why_silent(&self) -> String {
        match self.ground {
            Ground::Nothing => {
                format!("no law or period was found up to size {}", self.computed_to)
            }
            Ground::Law(_) | Ground::Period(_) => {
                "the pattern that was found gives no value there".into()
            }
        }
    }
}
