//! The quotient of all the members of a table, and the checking of a claimed one.
//!
//! If the members are one growing heap of a system, beside things that stay the same, a period can
//! be proved. Any others are settled one by one, and get a quotient as far as that goes.

use super::analyst::Analyst;
use super::catalogue::Catalogue;
use super::form_quotient::FormQuotient;
use super::goal::SumGoal;
use super::pieces::Pieces;
use super::quotient::{Element, Labels, Monoid, generator_actions, present};
use super::system::{Spot, SystemQuotient, kinds_among, least_candidate};
use crate::base::{Error, ErrorKind, Limit, Result, ToUsize};
use crate::pattern::{Pattern, Status};
use crate::proof::{Candidate, Proved};

/// Without a limit, a system's quotient goes no further than this size. That is far past the 7,400
/// heaps that the period of 0.644 needs.
const DEFAULT_LAST_HEAP: u64 = 1 << 17;

/// The same for members that are settled one by one, as for any searched table.
const DEFAULT_LAST_MEMBER: u64 = 256;

/// The members before the steady ones are each looked at, so there may be only so many.
const LATEST_STEADY_MEMBER: u64 = 1 << 17;

type MemberReader<'a, G> = &'a mut dyn FnMut(&mut G, u64) -> Result<Vec<<G as Pieces>::Piece>>;

/// The positions that a table is about.
pub(crate) struct TableMembers<'a, G: Pieces> {
    /// The pieces of member n.
    pub read: MemberReader<'a, G>,
    /// The last member that there is, if that is not up to the limit.
    pub last: Option<u64>,
    /// If set, then from this n on each member differs from the next just as this one does.
    pub steady_from: Option<u64>,
}

/// All that it takes to verify a proved quotient without searching for it.
pub(crate) struct QuotientEvidence {
    /// For each generator, its product with each element.
    pub generators: Vec<Vec<Element>>,
    pub is_losing: Vec<bool>,
    /// Of the system's forms, and then of its heaps to the end of the first period.
    pub images: Vec<Element>,
    /// What every kind of heap follows.
    pub period: Candidate,
}

/// Members that are one growing heap of a system, beside things that stay the same.
struct MemberLine<G: Pieces> {
    quotient: SystemQuotient<G>,
    /// The pieces of the members up to the first steady one, which lacks the heap that grows.
    firsts: Vec<Vec<Spot>>,
    /// That heap's kind, and its size in that member.
    kind: usize,
    size: u64,
}

impl<G: Pieces> MemberLine<G> {
    fn steady_from(&self) -> u64 {
        self.firsts.len() as u64 - 1
    }

    /// The element of member `n`, if the quotient holds that far.
    fn element(&self, n: u64) -> Option<Element> {
        let growing = n.checked_sub(self.steady_from()).map(|growth| Spot::Heap {
            kind: self.kind,
            size: self.size + growth,
        });
        let spots = self.firsts[n.min(self.steady_from()).to_usize()]
            .iter()
            .chain(&growing);
        let monoid = &self.quotient.labels().monoid;
        spots.into_iter().try_fold(0, |product, spot| {
            Some(monoid.product(product, self.quotient.element_at(spot)?))
        })
    }

    /// The members' own period, where the system has this one.
    fn proved(&self, shared: Candidate) -> (Proved, Vec<Element>) {
        let preperiod = self.steady_from() + shared.preperiod.saturating_sub(self.size);
        let element = |n| self.element(n).expect("a period reaches every heap");
        let least = least_candidate(
            Candidate {
                preperiod,
                ..shared
            },
            element,
        );
        let elements: Vec<Element> = (0..least.preperiod + least.period).map(element).collect();
        (Proved::of_elements(least, &elements), elements)
    }
}

impl<G: Pieces> Analyst<G> {
    /// The largest quotient that the limits allow, and if it is proved, the evidence.
    pub fn pattern(
        &mut self,
        members: &mut TableMembers<G>,
    ) -> Result<(Pattern, Option<QuotientEvidence>)> {
        self.begin_question();
        if let Some(found) = self.pattern_of_system(members)? {
            return Ok(found);
        }
        self.begin_question();
        Ok((self.pattern_of_forms(members)?, None))
    }

    /// Verifies `evidence`, and returns the period that it proves of the members.
    pub fn check(
        &mut self,
        members: &mut TableMembers<G>,
        evidence: &QuotientEvidence,
    ) -> Result<Proved> {
        self.begin_question();
        let Some(mut line) = self.member_line(members)? else {
            let problem = "these positions are not the heaps of a heap system, so no misère period \
                           can be established";
            return Err(Error::check(problem));
        };
        let effort = &mut self.effort;
        let monoid = Monoid::checked(&evidence.generators, &evidence.is_losing, effort)?;
        line.quotient
            .adopt(monoid, &evidence.images, evidence.period, effort)?;
        Ok(line.proved(evidence.period).0)
    }

    fn member_line(&mut self, members: &mut TableMembers<G>) -> Result<Option<MemberLine<G>>> {
        let Some(from) = members
            .steady_from
            .filter(|&from| from <= LATEST_STEADY_MEMBER)
        else {
            return Ok(None);
        };
        let Self { game, effort, .. } = self;
        let (first, next) = ((members.read)(game, from)?, (members.read)(game, from + 1)?);
        let grows = |&index: &usize| next.get(index) != Some(&first[index]);
        let growing: Vec<usize> = (0..first.len()).filter(grows).collect();
        let (&[index], true) = (&growing[..], first.len() == next.len()) else {
            return Ok(None);
        };
        let Some((kind, size)) = game.as_heap(&first[index]) else {
            return Ok(None);
        };
        if game.as_heap(&next[index]) != Some((kind, size + 1)) {
            return Ok(None);
        }
        let mut firsts = Vec::new();
        for n in 0..=from {
            firsts.push((members.read)(game, n)?);
        }
        let Some(system) = game.system(&kinds_among(game, &firsts.concat()))? else {
            return Ok(None);
        };
        for growth in 1..=system.opening.saturating_sub(size) {
            firsts.push((members.read)(game, from + growth)?);
        }
        let mut quotient =
            SystemQuotient::new(game, system, &firsts.concat(), SumGoal::Outcome, effort)?;
        let mut spots = Vec::new();
        for pieces in &firsts {
            let each = pieces
                .iter()
                .map(|piece| quotient.spot(game, piece, effort));
            spots.push(each.collect::<Result<Option<Vec<Spot>>>>()?);
        }
        let Some(mut firsts) = spots.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let Some(Spot::Heap { kind, size }) = firsts.last_mut().map(|last| last.remove(index))
        else {
            return Ok(None);
        };
        Ok(Some(MemberLine {
            quotient,
            firsts,
            kind,
            size,
        }))
    }

    /// `None` unless the members are a line, and its quotient reaches the steady ones.
    fn pattern_of_system(
        &mut self,
        members: &mut TableMembers<G>,
    ) -> Result<Option<(Pattern, Option<QuotientEvidence>)>> {
        let last = self.limit.unwrap_or(DEFAULT_LAST_HEAP);
        let last = last.min(members.last.unwrap_or(last));
        let line = self.try_turn(self.longest_turn(), |analyst| analyst.member_line(members))?;
        let Some(mut line) = line.flatten().filter(|line| line.steady_from() <= last) else {
            return Ok(None);
        };
        let last_size = line.size.saturating_add(last - line.steady_from());
        let stopped_by = self
            .go_as_far_as_allowed(|analyst| line.quotient.grow(last_size, &mut analyst.effort))?;
        line.quotient.drop_last_row_begun();
        let growth = line.quotient.rows().saturating_sub(line.size + 1);
        let computed_to = line.steady_from() + growth;
        let Some(elements) = (0..=computed_to)
            .map(|n| line.element(n))
            .collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        let labels = line.quotient.labels();
        let Some(period) = line.quotient.period else {
            return Ok(Some((self.unproved(labels, &elements, stopped_by)?, None)));
        };
        let (proved, first_elements) = line.proved(period);
        let quotient = present(labels, &first_elements);
        let evidence = QuotientEvidence {
            generators: generator_actions(labels),
            is_losing: quotient.is_losing.clone(),
            images: line.quotient.first_images(period).to_vec(),
            period,
        };
        let status = Status::Proved(proved);
        let pattern = Pattern::of_quotient(status, quotient, &elements, &self.effort.budget)?;
        Ok(Some((pattern, Some(evidence))))
    }

    fn pattern_of_forms(&mut self, members: &mut TableMembers<G>) -> Result<Pattern> {
        let last = members.last.or(self.limit).unwrap_or(DEFAULT_LAST_MEMBER);
        // The forms of earlier questions must not get into the quotient.
        let mut catalogue = Catalogue::new(&self.effort.budget);
        let mut quotient = FormQuotient::new(&mut self.effort)?;
        let mut sums = Vec::new();
        let mut share = self.effort.budget.share("the table");
        let stopped_by = self.go_as_far_as_allowed(|Self { game, effort, .. }| {
            for n in 0..=last {
                let known = catalogue.forms.len() as u32;
                let pieces = (members.read)(game, n)?;
                let sum = catalogue.settle_sum(game, &pieces, effort)?;
                quotient.cover(
                    &catalogue.forms,
                    known..catalogue.forms.len() as u32,
                    effort,
                )?;
                share.grow(4 * size_of_val(&sum) as u64)?;
                quotient.builder.mark();
                sums.push(sum);
            }
            Ok(())
        })?;
        if sums.is_empty() {
            return Err(self.effort.too_many_positions());
        }
        quotient.builder.go_back_to_mark();
        let elements: Vec<Element> = sums
            .iter()
            .filter_map(|sum| quotient.element(sum))
            .collect();
        self.unproved(quotient.labels(), &elements, stopped_by)
    }

    /// Gives `work` the longest turn, and returns the limit that ended it, if one did that users
    /// set.
    fn go_as_far_as_allowed(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Option<Limit>> {
        match self.turn(self.longest_turn(), work) {
            Ok(Some(())) => Ok(None),
            Ok(None) => Ok(Some(Limit::Positions)),
            Err(error) if error.kind() == ErrorKind::Limit => Ok(error.limit()),
            Err(error) => Err(error),
        }
    }

    fn unproved(
        &self,
        labels: &Labels,
        elements: &[Element],
        stopped_by: Option<Limit>,
    ) -> Result<Pattern> {
        let quotient = present(labels, elements);
        let mut pattern =
            Pattern::of_quotient(Status::None, quotient, elements, &self.effort.budget)?;
        pattern.stopped_by = stopped_by;
        Ok(pattern)
    }
}
