//! A guess in words.

use super::verdict::grouped;
use super::{Guess, Kind, SlopeRange, Status};
use itertools::Itertools;
use std::fmt;

/// More irregular terms than this are counted, and not listed.
const MOST_LISTED: usize = 12;

impl Guess {
    /// The report without the formulas: the indices assumed, the slopes, the names, the link, and
    /// for a game the way to a proof.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = vec![self.extent()];
        if self.rows_past_the_edge > 0 {
            notes.push(format!(
                "The last {} rows are left out, and the formula does not give them. The list seems \
                 to end at the edge of a board, which cuts off the steeper beam first.",
                grouped(self.rows_past_the_edge as u64)
            ));
        }
        if let Some(largest) = self.origin.as_ref().and_then(|origin| origin.unreached) {
            notes.push(format!(
                "The rules can change as late as at {}, but the data end before x gets that far, \
                 so they may miss some moves. Use more P-positions.",
                grouped(largest as u64)
            ));
        }
        if self.board_side.is_none() {
            notes.extend(self.notes_on_terms());
        }
        notes.extend(self.advice());
        notes
    }

    fn extent(&self) -> String {
        let (count, first, last) =
            (grouped(self.terms.len() as u64), self.terms.offset(), self.terms.end() - 1);
        let has_more = self.subject.as_ref().is_some_and(|subject| subject.rules.piles() > 2);
        let piles = if has_more { "all piles" } else { "x and y" };
        let data = match self.board_side {
            Some(side) => format!("the P-positions with {piles} below {}", grouped(side as u64)),
            None => format!("{count} terms, n = {first} to {last}"),
        };
        match self.status() {
            Status::Found | Status::Pattern => format!("Checked on {data}; not proved."),
            Status::Undecided { .. } | Status::NoFormula => format!("The data are {data}."),
        }
    }

    fn notes_on_terms(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Status::Undecided { separated_at: Some(n) } = self.status() {
            notes.push(format!("The formulas first part at n = {n}."));
        }
        match self.best().map(|best| (best.kind(), best.irregular())) {
            Some((_, irregular)) if irregular.is_empty() => {}
            Some((Kind::Periodic, irregular)) => {
                notes.push(format!("The pre-period is {} terms.", irregular.len()))
            }
            Some((_, irregular)) if irregular.len() > MOST_LISTED => {
                let (count, last) =
                    (grouped(irregular.len() as u64), irregular[irregular.len() - 1]);
                notes.push(format!("Irregular first terms: {count}, the last at n = {last}."))
            }
            Some((_, irregular)) => {
                notes.push(format!("Irregular first terms: n = {}.", irregular.iter().join(", ")))
            }
            None => {}
        }
        let is_regular = self.best().is_none_or(|best| best.irregular().is_empty());
        let scope = if is_regular { "" } else { " from the first term on" };
        // Where an interval closes says little beside a formula, or about where a slip is.
        let has_answer = self.best().is_some() || self.near_miss().is_some();
        let is_telling =
            |range: &&SlopeRange| !has_answer || matches!(range, SlopeRange::Between(..));
        notes.extend(
            self.slope().filter(is_telling).map(|range| format!("As ⌊αn⌋{scope}: {range}.")),
        );
        notes.extend(
            self.slope_with_intercept()
                .filter(is_telling)
                .map(|range| format!("As ⌊αn + β⌋{scope}: {range}.")),
        );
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
            Status::Undecided { .. }
                if self.origin.as_ref().is_some_and(|origin| origin.unreached.is_some()) =>
            {
                writeln!(f, "Undecided: the data are too short for these rules.")?
            }
            Status::Undecided { .. } if conjectures.len() > 1 => {
                writeln!(f, "Undecided: several simple formulas fit.")?
            }
            Status::Undecided { .. } => {
                writeln!(f, "Undecided: a formula fits, but the terms are too few to trust it.")?
            }
            Status::NoFormula
                if self.near_miss().is_none()
                    && matches!(self.slope_with_intercept(), Some(SlopeRange::Between(..))) =>
            {
                writeln!(
                    f,
                    "No formula found. The terms keep to a line, but no simple formula fits; α \
                     is in the interval below."
                )?
            }
            Status::NoFormula => writeln!(f, "No formula found.")?,
            Status::Pattern => {}
        }
        for (place, conjecture) in conjectures.iter().enumerate().filter(|_| self.best().is_none())
        {
            match (place > 0).then(|| conjectures[0].parts_from(conjecture)) {
                Some(Ok(Some(n))) => {
                    writeln!(f, "Fits: {conjecture}, which parts from the first at n = {n}")?
                }
                _ => writeln!(f, "Fits: {conjecture}")?,
            }
        }
        self.pattern().iter().try_for_each(|pattern| writeln!(f, "{pattern}"))?;
        self.near_miss().iter().try_for_each(|near| writeln!(f, "Near miss: {near}."))?;
        self.beams().iter().try_for_each(|beam| writeln!(f, "Beam: {beam}"))?;
        f.write_str(&self.notes().join("\n"))
    }
}

impl fmt::Debug for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
