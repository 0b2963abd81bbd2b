//! Python's positions as keys of the library's hash table.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::PyInt;

use super::special::Sum;

/// A position.
pub(super) enum Key {
    /// A small integer, the commonest position. It is hashed and compared without the interpreter.
    Int(i64),
    /// Any other hashable value, with Python's hash of it.
    Object { hash: isize, object: Py<PyAny> },
}

impl Key {
    #[inline]
    fn new(position: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(int) = position.cast_exact::<PyInt>()
            && let Ok(small) = int.extract()
        {
            return Ok(Self::Int(small));
        }
        Ok(Self::Object {
            hash: position.hash()?,
            object: position.clone().unbind(),
        })
    }

    /// The position as Python knows it.
    pub fn object<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        match self {
            Self::Int(int) => PyInt::new(py, *int).into_any(),
            Self::Object { object, .. } => object.bind(py).clone(),
        }
    }
}

/// Appends the parts of `position`, which is a plain position or a `Sum`, perhaps of other sums.
pub(super) fn push_parts(position: &Bound<'_, PyAny>, parts: &mut Vec<Key>) -> PyResult<()> {
    let Ok(sum) = position.cast_exact::<Sum>() else {
        parts.push(Key::new(position)?);
        return Ok(());
    };
    for part in sum.get().parts.bind(position.py()).iter_borrowed() {
        push_parts(&part, parts)?;
    }
    Ok(())
}

impl Clone for Key {
    fn clone(&self) -> Self {
        match self {
            Self::Int(int) => Self::Int(*int),
            Self::Object { hash, object } => Self::Object {
                hash: *hash,
                object: Python::attach(|py| object.clone_ref(py)),
            },
        }
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match *self {
            Self::Int(int) => state.write_i64(int),
            Self::Object { hash, .. } => state.write_i64(hash as i64),
        }
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (
                Self::Object {
                    hash: a_hash,
                    object: a,
                },
                Self::Object {
                    hash: b_hash,
                    object: b,
                },
            ) => a_hash == b_hash && are_equal(a, b),
            (Self::Int(_), Self::Object { .. }) | (Self::Object { .. }, Self::Int(_)) => false,
        }
    }
}

impl Eq for Key {}

/// Two positions whose comparison raises count as different. That costs time, and changes no value.
fn are_equal(a: &Py<PyAny>, b: &Py<PyAny>) -> bool {
    a.is(b) || Python::attach(|py| a.bind(py).eq(b).unwrap_or(false))
}
