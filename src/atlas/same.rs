//! Finds, for each rule set in turn, the first earlier one with the same P-positions.

use super::digest::Digest;
use super::finding::Identity;
use std::collections::HashMap;

#[derive(Clone, Copy)]
pub(super) struct SameAs {
    pub row: usize,
    /// Otherwise the two only agree on a sample.
    pub is_proved: bool,
}

/// The rows with one sample to which a later row may be matched.
struct Alike {
    first: usize,
    /// That of the first row, unless it has no proof.
    basis: Option<Digest>,
    first_with_other_basis: Option<usize>,
}

#[derive(Default)]
pub(super) struct Matcher {
    by_identity: HashMap<Identity, usize>,
    by_sample: HashMap<Digest, Alike>,
}

impl Matcher {
    /// A proved match goes before an earlier one that is only checked.
    pub fn add(
        &mut self,
        row: usize,
        identity: Option<Identity>,
        sample: Option<Digest>,
    ) -> Option<SameAs> {
        let first = identity.map_or(row, |own| *self.by_identity.entry(own).or_insert(row));
        if first != row {
            return Some(SameAs { row: first, is_proved: true });
        }
        let basis = identity.map(|own| own.basis);
        let alone = Alike { first: row, basis, first_with_other_basis: None };
        let alike = self.by_sample.entry(sample?).or_insert(alone);
        if alike.basis != basis {
            alike.first_with_other_basis.get_or_insert(row);
        }
        // A row with the same basis has another form, so it is proved to differ beyond the sample.
        let first = if basis.is_some() && alike.basis == basis {
            alike.first_with_other_basis
        } else {
            Some(alike.first)
        };
        first.filter(|&first| first != row).map(|row| SameAs { row, is_proved: false })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::{Itertools, iproduct};

    type Found = (Option<Identity>, Option<Digest>);

    fn by_search(earlier: &[Found], (identity, sample): Found) -> Option<(usize, bool)> {
        let is_proved = |other: &Found| identity.is_some() && other.0 == identity;
        let is_checked = |other: &Found| {
            let differs =
                identity.zip(other.0).is_some_and(|(one, other)| one.basis == other.basis);
            sample.is_some() && other.1 == sample && !differs
        };
        let proved = earlier.iter().position(is_proved).map(|row| (row, true));
        proved.or(earlier.iter().position(is_checked).map(|row| (row, false)))
    }

    #[test]
    fn each_match_is_the_first_that_a_search_finds() {
        let digest = |number| Digest::of("", [number]);
        let mut kinds: Vec<Found> = vec![(None, None), (None, Some(digest(0)))];
        for (basis, form) in iproduct!(0..2, 0..3) {
            let identity = Identity { basis: digest(basis), form: digest(form) };
            kinds.push((Some(identity), Some(digest(form / 2))));
        }
        for rows in std::iter::repeat_n(kinds, 4).multi_cartesian_product() {
            let mut matcher = Matcher::default();
            for (row, &(identity, sample)) in rows.iter().enumerate() {
                let same = matcher.add(row, identity, sample);
                let same = same.map(|same| (same.row, same.is_proved));
                assert_eq!(same, by_search(&rows[..row], rows[row]));
            }
        }
    }
}
