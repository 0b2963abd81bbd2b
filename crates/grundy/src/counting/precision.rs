//! Powers and series of whole numbers, either exact or modulo a power of one prime.
//!
//! The terms of a series come from each other by multiplying and dividing. Modulo a prime power,
//! one cannot divide by the prime. So its powers are counted apart from the rest of a term.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use crate::base::{PrimePower, ToUsize};

/// How much of a number is wanted.
#[derive(Clone, Copy)]
pub(super) enum Precision {
    Exact,
    /// The modulus is below 2^64 or, if the prime is 2, below 2^128.
    Modulo(PrimePower),
}

impl Precision {
    /// The precision that a number needs, for its quotient by 2^`bits` to have this one.
    pub fn before_halving(self, bits: u32) -> Self {
        match self {
            Self::Modulo(PrimePower { prime: 2, exponent }) => Self::Modulo(PrimePower {
                prime: 2,
                exponent: exponent + bits,
            }),
            Self::Exact | Self::Modulo(_) => self,
        }
    }

    /// The quotient by 2^`bits` of a multiple of that, which is known as [`Self::before_halving`]
    /// says.
    pub fn halve(self, multiple: BigInt, bits: u32) -> BigInt {
        let Self::Modulo(power) = self else {
            return multiple >> bits;
        };
        let modulus = BigInt::from(modulus_of(power));
        if power.prime == 2 {
            return (multiple >> bits).mod_floor(&modulus);
        }
        let half: BigInt = (&modulus + 1) / 2;
        (multiple * half.pow(bits)).mod_floor(&modulus)
    }

    /// An exact power must be short enough to hold.
    pub fn power(self, base: u64, exponent: u64) -> BigUint {
        let base = BigUint::from(base);
        match self {
            // Only 0 and 1 can have a larger exponent, and it makes no difference to them.
            Self::Exact => base.pow(u32::try_from(exponent).unwrap_or(u32::MAX)),
            Self::Modulo(power) => base.modpow(&exponent.into(), &modulus_of(power).into()),
        }
    }

    /// A series whose term is 1, and whose sum is 0.
    pub fn series(self) -> Box<dyn Series> {
        match self {
            Self::Exact => Box::new(ExactSeries {
                term: 1u8.into(),
                sum: BigUint::ZERO,
            }),
            Self::Modulo(power) => Box::new(ModularSeries::new(power)),
        }
    }
}

pub(super) fn modulus_of(PrimePower { prime, exponent }: PrimePower) -> u128 {
    u128::from(prime).pow(exponent)
}

/// A term that changes, and the sum of some of its values.
pub(super) trait Series {
    /// Multiplies the term by a fraction that is not 0, and that leaves it a whole number.
    fn scale(&mut self, numerator: u64, denominator: u64);

    fn add_term(&mut self);

    fn sum(&self) -> BigUint;
}

struct ExactSeries {
    term: BigUint,
    sum: BigUint,
}

impl Series for ExactSeries {
    fn scale(&mut self, numerator: u64, denominator: u64) {
        self.term *= numerator;
        self.term = std::mem::take(&mut self.term) / denominator;
    }

    fn add_term(&mut self) {
        self.sum += &self.term;
    }

    fn sum(&self) -> BigUint {
        self.sum.clone()
    }
}

/// The term and the sum are fractions with one denominator, so that only one inverse is needed.
struct ModularSeries {
    prime: u64,
    modulus: u128,
    /// The powers of the prime below the modulus.
    powers: Vec<u128>,
    /// How often the prime divides the term.
    multiplicity: u64,
    /// The numerator of the rest of the term.
    term: u128,
    sum: u128,
    denominator: u128,
}

impl ModularSeries {
    fn new(power: PrimePower) -> Self {
        let to_the = |exponent| u128::from(power.prime).pow(exponent);
        Self {
            prime: power.prime,
            modulus: modulus_of(power),
            powers: (0..power.exponent).map(to_the).collect(),
            multiplicity: 0,
            term: 1,
            sum: 0,
            denominator: 1,
        }
    }

    fn product(&self, first: u128, second: u128) -> u128 {
        if self.prime == 2 {
            return first.wrapping_mul(second) & (self.modulus - 1);
        }
        first * second % self.modulus
    }

    /// `number` without its factors of the prime, and how many those are.
    fn without_prime(&self, mut number: u64) -> (u128, u64) {
        let mut multiplicity = 0;
        while number.is_multiple_of(self.prime) {
            number /= self.prime;
            multiplicity += 1;
        }
        (number.into(), multiplicity)
    }
}

impl Series for ModularSeries {
    fn scale(&mut self, numerator: u64, denominator: u64) {
        let (numerator, gained) = self.without_prime(numerator);
        let (denominator, lost) = self.without_prime(denominator);
        self.multiplicity = self.multiplicity + gained - lost;
        self.term = self.product(self.term, numerator);
        self.sum = self.product(self.sum, denominator);
        self.denominator = self.product(self.denominator, denominator);
    }

    fn add_term(&mut self) {
        if let Some(&power) = self.powers.get(self.multiplicity.to_usize()) {
            self.sum = (self.sum + self.product(self.term, power)) % self.modulus;
        }
    }

    fn sum(&self) -> BigUint {
        let modulus = BigUint::from(self.modulus);
        let inverse = BigUint::from(self.denominator).modinv(&modulus);
        inverse.expect("the prime does not divide the denominator") * self.sum % modulus
    }
}
