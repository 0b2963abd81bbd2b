//! What an attempt at a proof comes to.

pub(crate) enum Finding<T> {
    Proved(T),
    Refuted { by_heap: Option<u64> },
    Unknown,
}
