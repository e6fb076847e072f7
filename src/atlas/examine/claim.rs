//! The claim of a sweep, for one rule set.

use crate::atlas::finding::{Answer, Finding, Limits};
use crate::conjecture::Verdict;
use crate::heaps::RuleSet;
use crate::proof::{Certificate, Proof, Prover};
use crate::{Error, Result};

/// The finding with its answer. Its certificate then holds the claim too.
pub(super) fn decide(mut finding: Finding, rules: &str, claim: &str, limits: Limits) -> Finding {
    let proof = proof_of(&finding, rules, claim, limits);
    let (verdict, witness) = match proof.as_ref().map(Proof::verdict) {
        Ok(Verdict::Unknown { reason }) => (Answer::UNKNOWN, Some(reason.clone())),
        Ok(verdict) => (verdict.word(), verdict.witness().map(ToString::to_string)),
        Err(error) => (Answer::UNKNOWN, Some(error.to_string())),
    };
    let witness = witness.filter(|witness| !witness.is_empty());
    finding.claim = Some(Answer { verdict: verdict.into(), witness });
    let stored = |certificate: Certificate| {
        serde_json::from_str(&certificate.to_string()).map_err(|it| Error::Library(it.to_string()))
    };
    if let Ok(certificate) = proof.and_then(|proof| proof.certificate()).and_then(stored) {
        finding.certificate = certificate;
    }
    finding
}

/// An automaton that is found already is not searched for again.
fn proof_of(finding: &Finding, rules: &str, claim: &str, limits: Limits) -> Result<Proof> {
    if finding.certificate.is_null() {
        return Prover::new(&RuleSet::new(rules)?).seconds(limits.seconds)?.claim(claim);
    }
    let certificate: Certificate = finding.certificate.to_string().parse()?;
    certificate.verify_within(limits.seconds)?.claim(claim)
}
