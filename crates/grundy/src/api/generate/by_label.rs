//! Makes sums of heaps, or of members of a family. All parts but one are random, and that one is
//! then sought among the sizes whose labels make the sum a loss.

use super::index::SizeIndex;
use super::picks::{Maker, Picks, advance};
use super::random::Random;
use crate::api::Game;
use crate::api::counts::LabelRule;
use crate::base::{Budget, Outcome, Pace, Result, ToUsize};
use crate::misere::NimSum;

pub(super) struct LabelMaker {
    pub game: Game,
    pub index: SizeIndex,
    pub largest: u64,
    pub parts: u64,
    pub budget: Budget,
}

impl LabelMaker {
    /// The labels of a part that would lose beside the `others`. `None` if one of those can be won
    /// at once.
    fn losing_labels(&self, others: &[u64]) -> Option<Vec<u64>> {
        let labels = others.iter().map(|&size| self.index.label(size));
        let labels: Vec<u64> = labels.collect::<Option<_>>()?;
        Some(match &self.index.rule {
            LabelRule::Xor => vec![labels.iter().fold(0, |xor, label| xor ^ label)],
            LabelRule::MisereNim => vec![NimSum::of(labels).value()],
            LabelRule::Product(quotient) => {
                let times = |product, &label: &u64| quotient.product(product, label as u32);
                let rest = labels.iter().try_fold(0, times)?;
                let loses = |element: &u64| {
                    times(rest, element).is_some_and(|product| quotient.is_losing(product))
                };
                (0..quotient.order() as u64).filter(loses).collect()
            }
        })
    }

    /// The least size from `start` on that has one of `labels`.
    fn next_among(&self, labels: &[u64], start: u64) -> Result<Option<u64>> {
        let steps = labels.len() as u64 * self.index.steps_per_search();
        self.budget.work(steps)?;
        let next_with = |&label: &u64| self.index.next_with(label, start);
        Ok(labels.iter().filter_map(next_with).min())
    }

    /// A random size that has one of `labels`, which may be those of a few small sizes only.
    fn any_among(&self, labels: &[u64], random: &mut Random) -> Result<Option<u64>> {
        if self.next_among(labels, 0)?.is_none() {
            return Ok(None);
        }
        let mut start = self.largest;
        loop {
            start = random.up_to(start);
            if let Some(size) = self.next_among(labels, start)? {
                return Ok(Some(size));
            }
        }
    }

    /// The least size from `start` on that has a label, but none of these.
    fn next_outside(&self, labels: &[u64], start: u64, picks: &mut Picks) -> Result<Option<u64>> {
        for size in start..=self.largest {
            picks.spend(1)?;
            if self.is_outside(labels, size) {
                return Ok(Some(size));
            }
            if self.index.has_all_later_labels(start, size) {
                break;
            }
        }
        Ok(None)
    }

    fn is_outside(&self, labels: &[u64], size: u64) -> bool {
        let label = self.index.label(size);
        label.is_some_and(|label| !labels.contains(&label))
    }

    fn spell(&self, sizes: &[u64]) -> Result<Vec<String>> {
        let spell = |&size: &u64| {
            self.budget.work(1)?;
            Ok(match self.game.family {
                Some(_) => self.game.member(size)?.join(" "),
                None => size.to_string(),
            })
        };
        sizes.iter().map(spell).collect()
    }
}

impl Maker for LabelMaker {
    fn draw(&mut self, outcome: Outcome, random: &mut Random) -> Result<Option<Vec<String>>> {
        let mut sizes = Vec::new();
        for _ in 1..self.parts {
            // In a long sum some part would be one that can be won at once, so those are passed
            // over.
            let drawn = random.up_to(self.largest);
            let has_label = |size| self.index.label(size).is_some();
            sizes.push(
                self.budget
                    .find(drawn..self.largest + 1, has_label)?
                    .unwrap_or(0),
            );
        }
        let Some(losing) = self.losing_labels(&sizes) else {
            return Ok(None);
        };
        let last = match outcome {
            Outcome::Loss => self.any_among(&losing, random)?,
            Outcome::Win => {
                Some(random.up_to(self.largest)).filter(|&it| self.is_outside(&losing, it))
            }
        };
        let Some(last) = last else {
            return Ok(None);
        };
        // The part that was sought must not give itself away by its place.
        sizes.insert(random.up_to(self.parts - 1).to_usize(), last);
        self.spell(&sizes).map(Some)
    }

    fn sweep(&mut self, outcome: Option<Outcome>, picks: &mut Picks) -> Result<()> {
        let mut others = vec![0; (self.parts - 1).to_usize()];
        loop {
            picks.spend(self.parts)?;
            let losing = self.losing_labels(&others);
            let mut start = 0;
            while let Some(losing) = losing.as_ref().filter(|_| !picks.is_full()) {
                let next = match outcome {
                    Some(Outcome::Loss) => self.next_among(losing, start)?,
                    Some(Outcome::Win) => self.next_outside(losing, start, picks)?,
                    None => self.next_outside(&[], start, picks)?,
                };
                let Some(last) = next else {
                    break;
                };
                picks.spend(self.parts)?;
                picks.offer(self.spell(&[&others[..], &[last]].concat())?)?;
                start = last + 1;
            }
            if picks.is_full() || !advance(&mut others, self.largest) {
                return Ok(());
            }
        }
    }
}
