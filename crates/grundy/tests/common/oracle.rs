//! Values and winning moves by the mex rule, over whole positions.

use std::collections::{HashMap, HashSet};

use grundy::Move;

use super::rules::Rules;

/// Play that never hands over an immediate win can go on for ever.
#[derive(Debug)]
pub struct Loop;

/// Solves the positions of one game, and remembers their values.
pub struct Oracle {
    pub rules: Rules,
    values: HashMap<Vec<String>, Option<u64>>,
    /// The positions on the line of play that is being searched.
    path: HashSet<Vec<String>>,
}

impl Oracle {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            values: HashMap::new(),
            path: HashSet::new(),
        }
    }

    /// The value, and every winning move.
    pub fn solve(&mut self, parts: &[String]) -> Result<(Option<u64>, Vec<Move>), Loop> {
        let winning_moves = self.winning_moves(parts)?;
        Ok((self.value(parts)?, winning_moves))
    }

    /// The value of a position. `None` if the game is over or can be won at once.
    pub fn value(&mut self, parts: &[String]) -> Result<Option<u64>, Loop> {
        if let Some(&value) = self.values.get(parts) {
            return Ok(value);
        }
        let value = if self.rules.is_over(parts) || self.rules.is_hot(parts) {
            None
        } else {
            Some(self.quiet_value(parts)?)
        };
        self.values.insert(parts.to_vec(), value);
        Ok(value)
    }

    /// The least value that no option has. Options that have no value count for nothing.
    fn quiet_value(&mut self, parts: &[String]) -> Result<u64, Loop> {
        if !self.path.insert(parts.to_vec()) {
            return Err(Loop);
        }
        let options = self.rules.options(parts);
        let values: Result<HashSet<Option<u64>>, Loop> =
            options.values().map(|after| self.value(after)).collect();
        self.path.remove(parts);

        let values = values?;
        let mut mex = 0;
        while values.contains(&Some(mex)) {
            mex += 1;
        }
        Ok(mex)
    }

    fn winning_moves(&mut self, parts: &[String]) -> Result<Vec<Move>, Loop> {
        let mut winning = Vec::new();
        if self.rules.is_over(parts) {
            return Ok(winning);
        }
        for (chosen, after) in self.rules.options(parts) {
            if self.rules.is_over(&after) || self.value(&after)? == Some(0) {
                winning.push(chosen);
            }
        }
        Ok(winning)
    }
}
