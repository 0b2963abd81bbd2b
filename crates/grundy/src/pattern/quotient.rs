//! What is reported of a misère quotient.

use serde::{Serialize, Serializer};

use crate::base::ToUsize;

/// A misère quotient: a commutative monoid, in which each heap has an element. A sum of heaps is
/// lost exactly if the product of their elements is losing, and no smaller monoid does that.
///
/// Elements are numbered from 0, which is the identity and the element of the empty sum.
///
/// ```
/// use grundy::{Game, Solver};
///
/// let pattern = Solver::new(&Game::new("kayles")?.misere()).pattern()?;
/// let quotient = pattern.quotient.expect("misère play has one");
/// assert_eq!((quotient.order(), quotient.losing()), (40, 9));
/// let two = quotient.heaps()[2];
/// assert!(quotient.is_losing(quotient.product(two, two).unwrap()));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quotient {
    pub(crate) generators: Vec<String>,
    pub(crate) relations: Vec<String>,
    pub(crate) names: Vec<String>,
    pub(crate) is_losing: Vec<bool>,
    pub(crate) heaps: Vec<u32>,
    /// For each element, the generators that it is the product of.
    pub(crate) words: Vec<Vec<usize>>,
    /// For each generator, its product with each element.
    pub(crate) actions: Vec<Vec<u16>>,
}

impl Quotient {
    /// How many elements there are.
    pub fn order(&self) -> usize {
        self.names.len()
    }

    /// How many of them are losing.
    pub fn losing(&self) -> usize {
        self.losing_elements().count()
    }

    /// The losing elements, ascending.
    pub fn losing_elements(&self) -> impl Iterator<Item = u32> {
        (0..self.order() as u32).filter(|&element| self.is_losing(element))
    }

    /// The letters of which every element is a product.
    pub fn generators(&self) -> &[String] {
        &self.generators
    }

    /// Equations such as `b^3 = b`. Used from left to right, they bring any product to its name.
    pub fn relations(&self) -> &[String] {
        &self.relations
    }

    /// The name of each element, such as `1` or `ab^2`.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether the player to move loses a sum that has this element.
    pub fn is_losing(&self, element: u32) -> bool {
        self.is_losing.get(element.to_usize()) == Some(&true)
    }

    /// The product of two elements. `None` unless both are below the order.
    pub fn product(&self, first: u32, second: u32) -> Option<u32> {
        self.words.get(first.to_usize())?;
        let times = |element: u32, &generator: &usize| {
            u32::from(self.actions[generator][element.to_usize()])
        };
        Some(self.words.get(second.to_usize())?.iter().fold(first, times))
    }

    /// The element of each heap, empty strip or member of a family, from size 0. They go to the end
    /// of the first period if one is proved, and else as far as the quotient is verified.
    pub fn heaps(&self) -> &[u32] {
        &self.heaps
    }
}

#[derive(Serialize)]
struct QuotientJson<'a> {
    order: usize,
    losing: usize,
    generators: &'a [String],
    relations: &'a [String],
    losing_elements: Vec<&'a str>,
    heaps: Vec<&'a str>,
}

impl Serialize for Quotient {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |element: u32| self.names[element.to_usize()].as_str();
        let json = QuotientJson {
            order: self.order(),
            losing: self.losing(),
            generators: &self.generators,
            relations: &self.relations,
            losing_elements: self.losing_elements().map(name).collect(),
            heaps: self.heaps.iter().copied().map(name).collect(),
        };
        json.serialize(serializer)
    }
}
