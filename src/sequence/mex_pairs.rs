use super::{Pair, parameter};
use crate::Result;
use crate::budget::Meter;
use std::collections::VecDeque;

/// The recurrence xₙ = mex of all earlier x and y, yₙ = s·xₙ + t·n, as an iterator from (0, 0).
///
/// Only the y that x has not yet passed are remembered. It ends before y would overflow.
///
/// ```
/// let row = mexlab::sequence::MexPairs::new(1, 1)?.nth(6).unwrap();
/// assert_eq!((row.x, row.y), (9, 15));
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MexPairs {
    tie: Tie,
    b: i64,
    n: i64,
    last_x: Option<i64>,
    ahead: VecDeque<i64>,
}

/// yₙ − s·xₙ rises by `saltus` in each period. `pattern` has its values from n = 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tie {
    pub s: i64,
    pub pattern: Vec<i64>,
    pub saltus: i64,
}

impl Tie {
    /// y = s·x + t·n + c
    pub fn linear(s: i64, t: i64, c: i64) -> Tie {
        Tie { s, pattern: vec![c], saltus: t }
    }

    /// `None` if it overflows.
    #[inline]
    pub fn y(&self, n: i64, x: i64) -> Option<i64> {
        let (rounds, rest) = match self.pattern[..] {
            [only] => (n, only),
            ref several => (n / several.len() as i64, several[n as usize % several.len()]),
        };
        self.s.checked_mul(x)?.checked_add(self.saltus.checked_mul(rounds)?)?.checked_add(rest)
    }
}

impl MexPairs {
    /// The P-positions of `st:s=S,t=T`, and with s = 1 those of `wythoff:a=T`.
    pub fn new(s: i64, t: i64) -> Result<MexPairs> {
        Ok(MexPairs::after(&[], Tie::linear(parameter("s", s, 1)?, parameter("t", t, 1)?, 0), 1))
    }

    /// The P-positions of `gurvich:a=A,b=B`: yₙ = xₙ + a·n, and x is mex_b, which lies b past the
    /// first earlier number that no other follows within b.
    pub fn gurvich(a: i64, b: i64) -> Result<MexPairs> {
        Ok(MexPairs::after(&[], Tie::linear(1, parameter("a", a, 1)?, 0), parameter("b", b, 1)?))
    }

    /// Continues from rows that need not obey the recurrence.
    pub(crate) fn after(rows: &[Pair], tie: Tie, b: i64) -> MexPairs {
        let mut ahead: Vec<i64> = rows.iter().flat_map(|row| [row.x, row.y]).collect();
        ahead.sort_unstable();
        let n = rows.last().map_or(0, |row| row.n + 1);
        MexPairs { tie, b, n, last_x: (n > 0).then_some(0), ahead: ahead.into() }
    }

    /// Allocates what the next row needs.
    #[inline]
    pub(crate) fn make_room(&mut self, meter: &mut Meter) -> Result<()> {
        meter.make_room(&mut self.ahead, 1)
    }
}

impl Iterator for MexPairs {
    type Item = Pair;

    fn next(&mut self) -> Option<Pair> {
        let mut x = self.last_x.map_or(Some(0), |last| last.checked_add(self.b))?;
        while let Some(taken) = self.ahead.pop_front_if(|taken| *taken <= x) {
            x = x.max(taken.checked_add(self.b)?);
        }
        let n = self.n;
        let y = self.tie.y(n, x)?;
        if self.ahead.back().is_none_or(|&last| last <= y) {
            self.ahead.push_back(y);
        } else {
            self.ahead.insert(self.ahead.partition_point(|&earlier| earlier < y), y);
        }
        (self.n, self.last_x) = (n + 1, Some(x));
        Some(Pair { n, x, y })
    }
}
