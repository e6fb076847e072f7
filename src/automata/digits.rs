//! The sets that speak of a number's digits: regular expressions, and the shift.

use super::product::product;
use super::{Automaton, Builder, Effort, Letter, StateId, System};
use crate::Result;
use crate::error::invalid;
use itertools::Itertools;
use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};
use rustc_hash::FxHashMap;

/// A regular expression may take so many bytes at each stage of its translation.
const MOST_BYTES: usize = 1 << 20;
/// The digits from 10 on are written a to z. Larger ones share this sign, which only `.` and
/// negated classes match.
const BEYOND_Z: u8 = 0;

/// A regular expression for the digits of a number, with no zeros in front.
pub(crate) struct DigitPattern(dense::DFA<Vec<u32>>);

impl DigitPattern {
    pub fn new(text: &str) -> Result<DigitPattern> {
        let syntax = syntax::Config::new().unicode(false).utf8(false).ignore_whitespace(true);
        if let Err(fault) = syntax::parse_with(text, &syntax) {
            let report = fault.to_string();
            let cause = report.lines().last().unwrap_or_default().trim_start_matches("error: ");
            return Err(invalid!("this is no regular expression: {cause}"));
        }
        let limit = Some(MOST_BYTES);
        let config =
            dense::Config::new().start_kind(StartKind::Anchored).match_kind(MatchKind::All);
        let built = dense::Builder::new()
            .syntax(syntax)
            .thompson(thompson::Config::new().utf8(false).nfa_size_limit(limit))
            .configure(config.dfa_size_limit(limit).determinize_size_limit(limit))
            .build(text);
        built.map(DigitPattern).map_err(|_| invalid!("this regular expression is too large"))
    }

    /// The numbers whose digits match as a whole.
    pub fn automaton(&self, system: &System, effort: &Effort) -> Result<Automaton> {
        let dfa = &self.0;
        let first = dfa.start_state(&start::Config::new().anchored(Anchored::Yes));
        // State 0 has read only zeros. It is apart, since the expression may come back to its start.
        let mut states = vec![first.expect("it was built for anchored searches")];
        let mut numbers = FxHashMap::default();
        let mut builder = Builder::new(1, effort);
        builder.edge(Letter::ZEROS, 0)?;
        while let Some(&state) = states.get(builder.finished()) {
            effort.spend(system.digit_count())?;
            for digit in usize::from(builder.finished() == 0)..system.digit_count() {
                let sign = (digit < 36).then(|| char::from_digit(digit as u32, 36)).flatten();
                let next = dfa.next_state(state, sign.map_or(BEYOND_Z, |sign| sign as u8));
                let target = *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() as StateId - 1
                });
                builder.edge(Letter::of(&[digit as u8]), target)?;
            }
            builder.finish_state(dfa.is_match_state(dfa.next_eoi_state(state)))?;
        }
        builder.valid_in(system, effort)
    }
}

/// The pairs in which the second number has the digits of the first, and then a 0.
pub(crate) fn shift(system: &System, effort: &Effort) -> Result<Automaton> {
    let digits = (0..system.digit_count()).map(|digit| digit as u8).collect_vec();
    let mut builder = Builder::new(2, effort);
    // A state is the last digit of the second number, which the first must have next.
    for &due in &digits {
        for &digit in &digits {
            builder.edge(Letter::of(&[due, digit]), digit.into())?;
        }
        builder.finish_state(due == 0)?;
    }
    builder.valid_in(system, effort)
}

impl Builder {
    /// The minimal automaton of those of its words whose digits are valid.
    pub fn valid_in(self, system: &System, effort: &Effort) -> Result<Automaton> {
        let all = self.minimised(effort)?;
        let valid = product(system, all.tracks(), &[], effort)?.built();
        all.combine(&valid, |own, valid| own && valid, effort)
    }
}
