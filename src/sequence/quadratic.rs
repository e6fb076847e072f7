use super::parameter;
use crate::Result;
use crate::error::invalid;
use crate::notation::Notation;
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::cmp::Ordering;
use std::fmt;

/// An exact number (p + q√d)/r: a rational or a quadratic irrational.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Quadratic {
    // In lowest terms with r > 0 and d square-free; a rational has q = 0 and d = 1.
    p: BigInt,
    q: BigInt,
    d: i64,
    r: BigInt,
}

/// Writes `number` as root² · rest, with a square-free rest.
fn split_square(number: i64) -> (i64, i64) {
    let (mut root, mut rest, mut unfactored) = (1, 1, number);
    let mut factor = 2;
    while factor * factor <= unfactored / factor {
        while unfactored % (factor * factor) == 0 {
            unfactored /= factor * factor;
            root *= factor;
        }
        if unfactored % factor == 0 {
            unfactored /= factor;
            rest *= factor;
        }
        factor += 1;
    }
    // At most two primes are left: a square, or square-free.
    match unfactored.isqrt() {
        last if last * last == unfactored => (root * last, rest),
        _ => (root, rest * unfactored),
    }
}

impl Quadratic {
    /// The number (p + q√d)/r.
    pub fn new(p: i64, q: i64, d: i64, r: i64) -> Result<Quadratic> {
        if d < 0 || r == 0 {
            return Err(invalid!("(p + q√d)/r needs d ≥ 0 and r ≠ 0, not d = {d} and r = {r}"));
        }
        let (root, d) = split_square(d);
        Ok(Quadratic::reduced(p.into(), BigInt::from(q) * root, d, r.into()))
    }

    /// The fraction p/r.
    pub fn rational(p: i64, r: i64) -> Result<Quadratic> {
        Quadratic::new(p, 0, 1, r)
    }

    /// The slope α = (2 − a + √(a² + 4))/2 of `wythoff:a`; the golden ratio when a = 1.
    pub fn wythoff(a: i64) -> Result<Quadratic> {
        let a = parameter("a", a, 1)?;
        Quadratic::new(2 - a, 1, a * a + 4, 2)
    }

    /// Whether the square root is absent.
    pub(crate) fn is_rational(&self) -> bool {
        self.q.is_zero()
    }

    /// The greatest integer that is not larger.
    pub fn floor(&self) -> BigInt {
        let root = (&self.q * &self.q * self.d).sqrt();
        let rounded_down = if self.q.is_negative() { -root - 1 } else { root };
        (&self.p + rounded_down).div_floor(&self.r)
    }

    /// How it compares with 0.
    pub(crate) fn sign(&self) -> Ordering {
        let is_p_larger = &self.p * &self.p > &self.q * &self.q * self.d;
        if is_p_larger { &self.p } else { &self.q }.cmp(&BigInt::ZERO)
    }

    pub(crate) fn negated(&self) -> Quadratic {
        Quadratic { p: -&self.p, q: -&self.q, ..self.clone() }
    }

    /// The nearest float, for drawing and reading only.
    pub fn to_f64(&self) -> f64 {
        let scaled = self.times(&(BigInt::one() << 128u32)).floor();
        scaled.to_f64().unwrap_or(f64::NAN) / 2f64.powi(128)
    }

    /// One over this number.
    pub(crate) fn recip(&self) -> Result<Quadratic> {
        let norm = &self.p * &self.p - &self.q * &self.q * self.d;
        if norm.is_zero() {
            return Err(invalid!("0 has no reciprocal"));
        }
        Ok(Quadratic::reduced(&self.p * &self.r, -&self.q * &self.r, self.d, norm))
    }

    /// The sum, which exists here only if both numbers have the same square root or one has none.
    pub fn plus(&self, other: &Quadratic) -> Result<Quadratic> {
        if self.d != other.d && self.d.min(other.d) > 1 {
            return Err(invalid!(
                "{self} and {other} have different square roots, so their sum is not quadratic"
            ));
        }
        let (p, q) =
            (&self.p * &other.r + &other.p * &self.r, &self.q * &other.r + &other.q * &self.r);
        Ok(Quadratic::reduced(p, q, self.d.max(other.d), &self.r * &other.r))
    }

    /// The number as LaTeX, without dollar signs.
    pub fn latex(&self) -> String {
        self.written("", Notation::Latex)
    }

    pub(crate) fn integer(value: impl Into<BigInt>) -> Quadratic {
        Quadratic::reduced(value.into(), BigInt::zero(), 1, BigInt::one())
    }

    pub(crate) fn times(&self, factor: &BigInt) -> Quadratic {
        Quadratic::reduced(&self.p * factor, &self.q * factor, self.d, self.r.clone())
    }

    /// The product, unless the numbers have different square roots.
    pub(crate) fn product(&self, other: &Quadratic) -> Option<Quadratic> {
        let d = self.d.max(other.d);
        let (p, q) =
            (&self.p * &other.p + &self.q * &other.q * d, &self.p * &other.q + &self.q * &other.p);
        (self.d == other.d || self.d.min(other.d) == 1)
            .then(|| Quadratic::reduced(p, q, d, &self.r * &other.r))
    }

    /// The square-free number under the root, which is 1 for a rational.
    pub(crate) fn radicand(&self) -> i64 {
        self.d
    }

    /// The p, q and r of (p + q√d)/r.
    pub(crate) fn parts(&self) -> [&BigInt; 3] {
        [&self.p, &self.q, &self.r]
    }

    /// p, q, d and r with spaces between them, however long they are.
    pub(crate) fn in_parts(&self) -> String {
        format!("{} {} {} {}", self.p, self.q, self.d, self.r)
    }

    pub(crate) fn of_parts(text: &str) -> Result<Quadratic> {
        const MOST_SIGNS: usize = 40_000;
        let read = || {
            let (p, q, d, r) =
                text.split(' ').filter(|_| text.len() <= MOST_SIGNS).collect_tuple()?;
            let root = Quadratic::new(0, 1, d.parse::<i32>().ok()?.into(), 1).ok()?;
            let sum = root.times(&q.parse().ok()?).affine(1, p.parse::<BigInt>().ok()?, 1);
            sum.product(&Quadratic::integer(r.parse::<BigInt>().ok()?).recip().ok()?)
        };
        read().ok_or_else(|| invalid!("`{}` is not p, q, d and r", crate::error::excerpt(text)))
    }

    /// (self · factor + addend) / divisor, for a divisor other than 0.
    pub(crate) fn affine(&self, factor: i64, addend: impl Into<BigInt>, divisor: i64) -> Quadratic {
        let p = &self.p * factor + &self.r * addend.into();
        Quadratic::reduced(p, &self.q * factor, self.d, &self.r * divisor)
    }

    pub(crate) fn as_fraction(&self) -> Option<(&BigInt, &BigInt)> {
        self.is_rational().then_some((&self.p, &self.r))
    }

    /// The number times `variable`, as in `n(√13 − 1)/2`.
    pub(crate) fn written(&self, variable: &str, notation: Notation) -> String {
        let root = notation.pick(format!("√{}", self.d), format!("\\sqrt{{{}}}", self.d));
        let numerator = if self.q.is_zero() {
            notation.sum([(self.p.clone(), variable.to_owned())])
        } else if self.p.is_zero() {
            notation.sum([(self.q.clone(), format!("{variable}{root}"))])
        } else {
            let mut terms = [(self.p.clone(), String::new()), (self.q.clone(), root)];
            terms.sort_by_key(|term| term.0.is_negative());
            let sum = notation.sum(terms);
            if variable.is_empty() && self.r.is_one() { sum } else { format!("{variable}({sum})") }
        };
        if self.r.is_one() { numerator } else { format!("{numerator}/{}", self.r) }
    }

    fn reduced(mut p: BigInt, mut q: BigInt, d: i64, r: BigInt) -> Quadratic {
        if d == 1 {
            p += std::mem::take(&mut q);
        }
        let d = if q.is_zero() { 1 } else { d };
        // Starting from the small denominator keeps the gcd quick when p and q are huge.
        let common = r.gcd(&(&p % &r));
        let common = common.gcd(&(&q % &common)) * r.signum();
        Quadratic { p: p / &common, q: q / &common, d, r: r / common }
    }
}

impl fmt::Display for Quadratic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written("", Notation::Text))
    }
}

impl fmt::Debug for Quadratic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
