//! How many sums of some sizes lose.
//!
//! [`labels`] gives each size a label, such as its value, from which the outcome of any sum
//! follows. Under a proved pattern, nearly all sizes are in a [`cycle`]. [`count`] hands the labels
//! to the arithmetic of the layer `counting`.

mod count;
mod cycle;
mod labels;

pub(super) use self::cycle::{LabelCycle, Residue};
pub(super) use self::labels::{LabelRule, Labelling};
