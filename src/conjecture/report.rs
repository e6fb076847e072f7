//! A guess in words.

use super::verdict::grouped;
use super::{Guess, Kind, Status};
use itertools::Itertools;
use std::fmt;

impl Guess {
    /// The report without the formulas: the indices assumed, the slopes, the names and the link.
    pub fn notes(&self) -> Vec<String> {
        let (count, first, last) =
            (grouped(self.terms.len() as u64), self.terms.offset(), self.terms.end() - 1);
        let mut notes = vec![match self.status() {
            Status::Found => format!("Checked on {count} terms, n = {first} to {last}; not proved."),
            _ => format!("The data are {count} terms, n = {first} to {last}."),
        }];
        if let Status::Undecided { separated_at: Some(n) } = self.status() {
            notes.push(format!("The formulas first part at n = {n}."));
        }
        match self.best().map(|best| (best.kind(), best.irregular())) {
            Some((_, irregular)) if irregular.is_empty() => {}
            Some((Kind::Periodic, irregular)) => {
                notes.push(format!("The pre-period is {} terms.", irregular.len()))
            }
            Some((_, irregular)) => {
                notes.push(format!("Irregular first terms: n = {}.", irregular.iter().join(", ")))
            }
            None => {}
        }
        let is_regular = self.best().is_none_or(|best| best.irregular().is_empty());
        let scope = if is_regular { "" } else { " from the first term on" };
        notes.extend(self.slope().map(|range| format!("As ⌊αn⌋{scope}: {range}.")));
        notes.extend(self.slope_with_intercept().map(|range| format!("As ⌊αn + β⌋{scope}: {range}.")));
        notes.extend(self.names().iter().map(|name| format!("Agrees with {name}.")));
        notes.push(format!("Search: {}", self.search_link()));
        notes
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conjectures = self.conjectures();
        match self.status() {
            Status::Found => writeln!(f, "{}", conjectures.iter().join("\nAlso: "))?,
            Status::Undecided { .. } if conjectures.len() > 1 => {
                writeln!(f, "Undecided: several simple formulas fit.")?
            }
            Status::Undecided { .. } => {
                writeln!(f, "Undecided: a formula fits, but the terms are too few to trust it.")?
            }
            Status::NoFormula => writeln!(f, "No formula found.")?,
        }
        for (place, conjecture) in conjectures.iter().enumerate().filter(|_| self.best().is_none()) {
            match (place > 0).then(|| conjectures[0].parts_from(conjecture)) {
                Some(Ok(Some(n))) => {
                    writeln!(f, "Fits: {conjecture}, which parts from the first at n = {n}")?
                }
                _ => writeln!(f, "Fits: {conjecture}")?,
            }
        }
        self.beams().iter().try_for_each(|beam| writeln!(f, "Beam: {beam}"))?;
        f.write_str(&self.notes().join("\n"))
    }
}

impl fmt::Debug for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
