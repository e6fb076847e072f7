//! The automaton of low ≤ Σ aᵢxᵢ ≤ high, built at once and with no adder.
//!
//! Digits that have been read pass over whole nodes of the numeration's tree. A state counts those
//! nodes for each symbol, weighted by the factors aᵢ. With m digits to come, the sum so far is the
//! number of leaves m levels below them. A step goes one level down, and adds what the new digits
//! pass over.
//!
//! The digits to come add less to each xᵢ than one node has leaves. If for every m they can no
//! longer change the answer, the state is *settled* and keeps only those answers. In a Pisot
//! numeration finitely many states stay open. In another the construction runs into a limit, and
//! proves nothing.

use super::automaton::DEAD;
use super::numbering::Numbering;
use super::{Builder, Edge, Effort, Letter, Range, StateId, System};
use crate::budget::Meter;
use crate::{Error, Result};
use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The most different amounts that one letter can add, with the gaps between them.
const MOST_SUMS: i64 = 1 << 22;
/// A state that has not settled after so many levels, plus some for each bit of the ends, stays
/// open.
const LEAST_HORIZON: u64 = 64;
const LEVELS_PER_BIT: u64 = 4;
/// What it takes to look at a state on one level, and to remember it.
const STEPS_PER_LEVEL: usize = 64;
const BYTES_PER_COUNT: usize = 160;

/// The transitions of a range, by the amount that a letter adds.
pub(super) struct Table {
    /// `codes[place][symbol][digit]`. Those of a letter's digits add up to an index of `columns`.
    pub codes: Vec<Vec<Vec<isize>>>,
    columns: Vec<usize>,
    width: usize,
    targets: Vec<StateId>,
    accepting: Vec<bool>,
    /// For each state, the least and the largest code that lead to a state.
    live: Vec<[isize; 2]>,
    _meter: Meter,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum State {
    Open(Vec<BigInt>),
    /// The answers with 0, 1, 2, … digits to come. The last one holds for all that are later.
    Settled(Vec<bool>),
}

struct Settler<'a> {
    system: &'a System,
    range: &'a Range,
    /// The sums of the positive factors, and of the negative ones without their signs.
    upward: BigInt,
    downward: BigInt,
    /// `below[m][r]` counts the nodes of each symbol that lie m levels below one of symbol r.
    below: Vec<Vec<Vec<BigInt>>>,
    horizon: usize,
    meter: Meter,
}

fn bytes_of(nodes: &[BigInt]) -> u128 {
    nodes.iter().map(|count| BYTES_PER_COUNT as u128 + u128::from(count.bits() / 4)).sum()
}

impl State {
    fn bytes(&self) -> u128 {
        match self {
            State::Open(nodes) => bytes_of(nodes),
            State::Settled(answers) => answers.len() as u128,
        }
    }
}

impl Table {
    pub fn new(system: &System, range: &Range, effort: &Effort) -> Result<Table> {
        let mut meter = effort.meter();
        let (codes, sums) = sums(system, range, effort)?;
        let mut columns = meter.filled(0, sums.iter().map(|sum| sum.0 + 1).max().unwrap_or(0))?;
        sums.iter().enumerate().for_each(|(column, sum)| columns[sum.0] = column);

        let mut settler = Settler::new(system, range, effort.meter());
        let (mut states, mut builder) = (Numbering::new(effort.meter()), Builder::new(0, effort));
        let (mut known, mut known_meter) = (FxHashMap::default(), effort.meter());
        states.number(&[State::Open(vec![BigInt::ZERO; system.symbol_count()])])?;
        while let Some(state) = states.key(builder.finished()).map(<[State]>::to_vec) {
            if let State::Settled(answers) = &state[0] {
                known_meter.take(answers.len() as u128)?;
                effort.spend(answers.len())?;
            }
            for (column, (_, added)) in sums.iter().enumerate() {
                effort.spend(STEPS_PER_LEVEL)?;
                let target = match &state[0] {
                    State::Settled(answers) => {
                        let later = &answers[usize::from(answers.len() > 1)..];
                        states.number(&[State::Settled(later.to_vec())])?
                    }
                    State::Open(nodes) => {
                        let next = system
                            .descend(nodes)
                            .into_iter()
                            .zip(added)
                            .map(|(a, b)| a + b)
                            .collect_vec();
                        if !known.contains_key(&next) {
                            let settled = settler.settle(&next, effort)?;
                            known_meter.take(bytes_of(&next) + settled.bytes())?;
                            let target = states.number(&[settled])?;
                            known.insert(next.clone(), target);
                        }
                        known[&next]
                    }
                };
                builder.edge(Letter(column as u64), target)?;
            }
            builder.finish_state(match &state[0] {
                State::Settled(answers) => answers[0],
                State::Open(nodes) => settler.holds(&nodes.iter().sum()),
            })?;
        }

        let (minimal, width) = (builder.minimised(effort)?, sums.len());
        let mut targets = meter.filled(DEAD, minimal.states().len() * width)?;
        for state in minimal.states() {
            for edge in minimal.edges(state) {
                targets[state as usize * width + edge.letter.0 as usize] = edge.target;
            }
        }
        let accepting = minimal.states().map(|state| minimal.is_accepting(state)).collect();
        let code =
            |edge: Option<&Edge>| edge.map_or(-1, |it| sums[it.letter.0 as usize].0 as isize);
        let edges = minimal.states().map(|state| minimal.edges(state));
        let live = edges.map(|edges| [code(edges.first()), code(edges.last())]).collect();
        Ok(Table { codes, columns, width, targets, accepting, live, _meter: meter })
    }

    /// The digits at one place outside which a letter is dead, given its code with a 0 there.
    pub fn live_digits(
        &self,
        state: StateId,
        code: isize,
        place: usize,
        symbol: usize,
    ) -> std::ops::Range<usize> {
        let codes = &self.codes[place][symbol];
        let [least, most] = self.live[state as usize].map(|end| end - code + codes[0]);
        // The codes rise with the digit under a positive factor, and fall under a negative one.
        if codes.first() <= codes.last() {
            codes.partition_point(|&it| it < least)..codes.partition_point(|&it| it <= most)
        } else {
            codes.partition_point(|&it| it > most)..codes.partition_point(|&it| it >= least)
        }
    }

    pub fn state_count(&self) -> usize {
        self.accepting.len()
    }

    #[inline]
    pub fn step(&self, state: StateId, code: isize) -> StateId {
        self.targets[state as usize * self.width + self.columns[code as usize]]
    }

    pub fn is_accepting(&self, state: StateId) -> bool {
        self.accepting[state as usize]
    }
}

type Codes = Vec<Vec<Vec<isize>>>;
/// The nodes that a letter adds, with its code.
type Sum = (usize, Vec<i64>);

/// The code of each digit, and all that a letter can add. A code packs the counts of the symbols as
/// the digits of one number, in radices so large that sums do not carry.
fn sums(system: &System, range: &Range, effort: &Effort) -> Result<(Codes, Vec<Sum>)> {
    let too_large = || {
        Error::TooLarge("the factors of a linear relation are too large for an automaton".into())
    };
    let small = |(_, factor): &(_, BigInt)| {
        factor.to_i64().filter(|factor| factor.unsigned_abs() < MOST_SUMS as u64)
    };
    let factors: Vec<i64> =
        range.factors.iter().map(small).collect::<Option<_>>().ok_or_else(too_large)?;
    let passed_from =
        |symbol| (0..system.children(symbol).len()).map(move |digit| system.passed(symbol, digit));
    let passed =
        (0..system.symbol_count()).map(|symbol| passed_from(symbol).collect_vec()).collect_vec();
    let most =
        |symbol: usize| passed.iter().flatten().map(|counts| counts[symbol]).max().unwrap_or(0);

    let (mut units, mut size) = (Vec::new(), 1i64);
    for symbol in 0..system.symbol_count() {
        units.push(size);
        let radix = 1 + most(symbol) * factors.iter().map(|factor| factor.abs()).sum::<i64>();
        size = size.checked_mul(radix).filter(|&size| size <= MOST_SUMS).ok_or_else(too_large)?;
    }
    let pack =
        |counts: &[i64]| counts.iter().zip(&units).map(|(count, unit)| count * unit).sum::<i64>();
    let largest = pack(&(0..system.symbol_count()).map(most).collect_vec());
    // A negative factor counts down from its largest amount, so that no code is negative.
    let code =
        |factor: i64, counts: &[i64]| (factor * pack(counts) - factor.min(0) * largest) as isize;

    let (mut sums, mut meter) =
        (BTreeSet::from([(0, vec![0; system.symbol_count()])]), effort.meter());
    for &factor in &factors {
        let mut longer = BTreeSet::new();
        for ((sum_code, sum), counts) in iproduct!(&sums, passed.iter().flatten().unique()) {
            effort.spend(STEPS_PER_LEVEL)?;
            let nodes =
                sum.iter().zip(counts).map(|(sum, count)| sum + factor * count).collect_vec();
            if longer.insert((sum_code + code(factor, counts) as usize, nodes)) {
                meter.take((BYTES_PER_COUNT * system.symbol_count()) as u128)?;
            }
        }
        sums = longer;
    }
    assert!(
        sums.iter().tuple_windows().all(|(a, b): (&Sum, &Sum)| a.0 < b.0),
        "sums have their own codes"
    );
    let codes_of = |&factor: &i64| {
        passed
            .iter()
            .map(|digits| digits.iter().map(|counts| code(factor, counts)).collect())
            .collect()
    };
    Ok((factors.iter().map(codes_of).collect(), sums.into_iter().collect()))
}

impl<'a> Settler<'a> {
    fn new(system: &'a System, range: &'a Range, meter: Meter) -> Settler<'a> {
        let factors = || range.factors.iter().map(|(_, factor)| factor);
        let symbols = 0..system.symbol_count();
        let one_node =
            |symbol| symbols.clone().map(|other| BigInt::from(u8::from(other == symbol))).collect();
        let bits = range.low.iter().chain(&range.high).map(BigInt::bits).max().unwrap_or(0);
        Settler {
            system,
            range,
            upward: factors().filter(|factor| factor.is_positive()).sum(),
            downward: -factors().filter(|factor| factor.is_negative()).sum::<BigInt>(),
            below: vec![symbols.clone().map(one_node).collect()],
            horizon: (LEAST_HORIZON + LEVELS_PER_BIT * bits) as usize,
            meter,
        }
    }

    fn is_too_low(&self, sum: &BigInt) -> bool {
        self.range.low.as_ref().is_some_and(|low| sum < low)
    }

    fn is_too_high(&self, sum: &BigInt) -> bool {
        self.range.high.as_ref().is_some_and(|high| sum > high)
    }

    fn holds(&self, sum: &BigInt) -> bool {
        !self.is_too_low(sum) && !self.is_too_high(sum)
    }

    /// Leaving a state open is always right. Settling it needs the answer for every m.
    fn settle(&mut self, start: &[BigInt], effort: &Effort) -> Result<State> {
        let (mut nodes, mut answers) = (start.to_vec(), Vec::new());
        for m in 0..self.horizon {
            effort.spend(STEPS_PER_LEVEL + m)?;
            if m == self.below.len() {
                let level = self.below[m - 1].iter().map(|nodes| self.system.descend(nodes));
                let level = level.collect_vec();
                self.meter.take(level.iter().map(|nodes| bytes_of(nodes)).sum())?;
                self.below.push(level);
            }
            let below = &self.below[m];
            let most_leaves =
                below.iter().map(|nodes| nodes.iter().sum::<BigInt>()).max().unwrap_or_default();
            let (sum, rest): (BigInt, BigInt) = (nodes.iter().sum(), most_leaves - 1);
            let (least, most) = (&sum - &self.downward * &rest, &sum + &self.upward * &rest);
            let answer = self.holds(&least) && self.holds(&most);
            if !answer && !self.is_too_high(&least) && !self.is_too_low(&most) {
                break;
            }
            answers.push(answer);

            // Counts that are all 0 or more stay so on every later level, and their sum never
            // falls.
            let mut pairs = below.iter().flat_map(|one_node| nodes.iter().zip(one_node));
            let least_rises = pairs.clone().all(|(own, one)| *own >= &self.downward * one);
            let most_falls = pairs.all(|(own, one)| -own >= &self.upward * one);
            let is_final = if answer {
                (least_rises || self.range.low.is_none())
                    && (most_falls || self.range.high.is_none())
            } else {
                (least_rises && self.is_too_high(&least)) || (most_falls && self.is_too_low(&most))
            };
            if is_final {
                while answers.ends_with(&[answer, answer]) {
                    answers.pop();
                }
                return Ok(State::Settled(answers));
            }
            nodes = self.system.descend(&nodes);
        }
        Ok(State::Open(start.to_vec()))
    }
}
