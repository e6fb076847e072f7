//! Counts the proved rule sets whose P-positions are shown to differ from each other.

use super::digest::Digest;
use super::entries::Entry;
use super::finding::Certainty;
use super::same::SameAs;
use std::collections::HashSet;

#[derive(Default)]
pub(super) struct Distinct {
    pub count: usize,
    /// Whether some proved rule set is shown neither to equal an earlier one nor to differ from all.
    pub is_lower_bound: bool,
    /// The bases of those that were counted, and of those among them that have no sample.
    bases: HashSet<Digest>,
    bases_with_no_sample: HashSet<Digest>,
}

impl Distinct {
    /// Two sets of one basis differ if their forms do. Two of different bases need their samples.
    pub fn add(&mut self, entry: &Entry) {
        let is_repeat = matches!(entry.same_as, Some(SameAs { is_proved: true, .. }));
        if entry.verdict != Certainty::Proved || is_repeat {
            return;
        }
        let Some(identity) = entry.identity.filter(|_| entry.same_as.is_none()) else {
            self.is_lower_bound = true;
            return;
        };
        let in_doubt =
            if entry.sample.is_some() { &self.bases_with_no_sample } else { &self.bases };
        if in_doubt.iter().any(|&basis| basis != identity.basis) {
            self.is_lower_bound = true;
            return;
        }
        self.count += 1;
        self.bases.insert(identity.basis);
        if entry.sample.is_none() {
            self.bases_with_no_sample.insert(identity.basis);
        }
    }
}
