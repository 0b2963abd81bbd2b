//! The ways to write a graph. Each makes a draft of it.
//!
//! An [`edge_list`] is cut into [`rows`], of which the first may be a [`header`]. The readers of
//! files add to a list of doubts whatever they can read but suspect to be meant otherwise, such
//! as [`slips`] in names.

pub(super) mod dimacs;
pub(super) mod edge_list;
pub(super) mod families;
pub(super) mod graph6;
mod header;
pub(super) mod inline;
mod rows;
pub(super) mod slips;

pub(super) use self::rows::numbered_lines;
