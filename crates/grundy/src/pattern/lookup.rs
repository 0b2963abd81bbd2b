//! The values of single heaps, up to a size that has been prepared.

use crate::base::Budget;
use crate::proof::Proof;
use crate::rules::heaps::HeapSystem;
use crate::values::{Prefix, Table};

/// The values of all heaps up to the size that
/// [`Sequence::up_to`](super::sequence::Sequence::up_to) was given.
#[derive(Clone, Copy)]
pub(crate) struct Values<'a> {
    system: &'a HeapSystem,
    budget: &'a Budget,
    basis: Basis<'a>,
}

/// Where values come from.
#[derive(Clone, Copy)]
pub(crate) enum Basis<'a> {
    Table(Prefix<'a>),
    Proof(&'a Proof),
}

impl<'a> Values<'a> {
    pub(super) fn tabled(prefix: Prefix<'a>) -> Self {
        Self {
            system: prefix.system(),
            budget: prefix.budget(),
            basis: Basis::Table(prefix),
        }
    }

    /// `proof` must be of the system of `table`.
    pub(super) fn proved(proof: &'a Proof, table: &'a Table) -> Self {
        Self {
            system: table.system(),
            budget: &table.options().budget,
            basis: Basis::Proof(proof),
        }
    }

    #[inline]
    pub fn get(self, kind: usize, heap: u64) -> u64 {
        match self.basis {
            Basis::Table(prefix) => prefix.get(kind, heap).into(),
            Basis::Proof(proof) => proof.formulas()[kind].get(heap),
        }
    }

    pub fn system(self) -> &'a HeapSystem {
        self.system
    }

    pub fn budget(self) -> &'a Budget {
        self.budget
    }

    pub fn basis(self) -> Basis<'a> {
        self.basis
    }
}
