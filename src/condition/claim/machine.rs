//! An automaton within a claim, as in `digits(n, X(n), "…")`.

use itertools::Itertools;
use std::fmt;

/// It starts in state A, and reads the digits of two numbers side by side.
#[derive(Clone, Debug)]
pub(crate) struct Machine {
    /// As `--numeration` takes it.
    pub numeration: String,
    pub accepting: Vec<usize>,
    /// For each state, the digits and the target of its transitions.
    pub transitions: Vec<Vec<([u8; 2], usize)>>,
}

fn state_of(name: &str) -> Option<usize> {
    match name.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(usize::from(letter - b'A')),
        _ => None,
    }
}

fn name_of(state: usize) -> char {
    char::from(b'A' + state as u8)
}

impl Machine {
    /// Reads `2 | A or B | A: (0,0) → A, (1,1) → B; B: (0,0) → A`.
    pub(super) fn parse(text: &str) -> Option<Machine> {
        let (numeration, ends, table) = text.split('|').map(str::trim).collect_tuple()?;
        let accepting: Vec<usize> = ends.split(" or ").map(state_of).collect::<Option<_>>()?;
        let transition = |text: &str| {
            let words =
                text.split(|sign: char| !sign.is_alphanumeric()).filter(|it| !it.is_empty());
            let (first, second, target) = words.collect_tuple()?;
            Some(([first.parse().ok()?, second.parse().ok()?], state_of(target)?))
        };
        let row = |(state, text): (usize, &str)| {
            let (_, own) =
                text.split_once(':').filter(|it| state_of(it.0.trim()) == Some(state))?;
            let own: Vec<([u8; 2], usize)> =
                own.split('(').skip(1).map(transition).collect::<Option<_>>()?;
            own.iter().map(|it| it.0).all_unique().then_some(own)
        };
        let transitions: Vec<_> = table.split(';').enumerate().map(row).collect::<Option<_>>()?;
        let is_whole = transitions.iter().flatten().all(|it| it.1 < transitions.len());
        // Zeros in front must not change a number.
        let is_set = transitions[0].contains(&([0, 0], 0));
        (is_whole && is_set).then_some(Machine {
            numeration: numeration.into(),
            accepting,
            transitions,
        })
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |(state, own): (usize, &Vec<([u8; 2], usize)>)| {
            let mut own = own.iter().map(|([a, b], to)| format!("({a},{b}) -> {}", name_of(*to)));
            format!("{}: {}", name_of(state), own.join(", "))
        };
        let ends = self.accepting.iter().copied().map(name_of).join(" or ");
        let table = self.transitions.iter().enumerate().map(row).join("; ");
        write!(f, "{} | {ends} | {table}", self.numeration)
    }
}
