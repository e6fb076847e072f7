//! Which rule sets of a family a shard examines, and which are only spelt differently.

use super::digest::{Digest, Digester};
use super::family::{Family, Member, Source};
use super::game::Game;
use super::record::{Header, Shard};
use super::rows::CLAIM_COLUMNS;
use crate::budget::{checkpoint, usual_memory};
use crate::error::invalid;
use crate::heaps::RuleSet;
use crate::proof::Prover;
use crate::{Error, Result};
use std::collections::HashMap;

/// What a shard holds at its peak for each rule set of the family, and for each of its own.
const BYTES_TO_PLAN: u64 = 128;
const BYTES_TO_INDEX: u64 = 512;

pub(super) struct Job {
    pub index: u64,
    /// Its rules are in their usual spelling, if they can be read.
    pub member: Member,
    pub twin_of: Option<u64>,
}

/// Goes through the whole family, and so finds its faults before any work is done.
pub(super) fn header(family: &Family, shard: Shard) -> Result<Header> {
    let parameters: Vec<_> =
        family.parameters.iter().map(|one| (one.name.clone(), one.is_number())).collect();
    let (mut digester, mut count) = (Digester::new(), 0);
    parameters.iter().for_each(|(name, _)| digester.text(name));
    family.claim.iter().for_each(|claim| digester.text(claim));
    let is_column = |name: &&String| CLAIM_COLUMNS.iter().any(|it| it.eq_ignore_ascii_case(name));
    if let Some(name) =
        parameters.iter().map(|it| &it.0).find(is_column).filter(|_| family.claim.is_some())
    {
        return Err(invalid!(
            "`{name}` is a column of the result; give the parameter another name"
        ));
    }
    admit_claim(family)?;
    // A list may hold nothing but refusals. A template that gives nothing else is misspelt.
    let (mut is_readable, mut first_fault) = (matches!(family.source, Source::List(_)), None);
    for member in family.members()? {
        checkpoint();
        let Member { values, rules } = member?;
        values.iter().chain([&rules]).for_each(|text| digester.text(text));
        count += 1;
        if !is_readable {
            let fault = Game::new(&rules).err();
            is_readable = fault.is_none();
            first_fault = first_fault.or(fault);
        }
    }
    if count * BYTES_TO_PLAN + count / shard.count * BYTES_TO_INDEX > usual_memory(1) {
        let problem =
            format!("{count} rule sets do not fit in memory; narrow a range, or use shards");
        return Err(Error::OutOfMemory(problem));
    }
    match first_fault {
        _ if count == 0 => Err(invalid!("no values of the parameters meet the condition")),
        Some(fault) if !is_readable => Err(fault),
        _ => Ok(Header {
            title: family.to_string(),
            parameters,
            count,
            digest: digester.finish(),
            shard,
            has_claim: family.claim.is_some(),
        }),
    }
}

/// Refuses a claim that cannot be read for any of the first rule sets that the prover takes.
fn admit_claim(family: &Family) -> Result<()> {
    const TRIED: usize = 16;
    let mut fault = None;
    for member in family.members()?.take(TRIED) {
        let Member { values, rules } = member?;
        let Some(claim) = family.claim_for(&values) else { break };
        let Some(game) = RuleSet::new(&rules).ok().filter(Prover::takes) else { continue };
        match Prover::new(&game).admit(&claim.into()) {
            Ok(()) => return Ok(()),
            Err(error) => fault = fault.or(Some(error)),
        }
    }
    fault.map_or(Ok(()), Err)
}

/// The jobs of one shard, in order. A twin goes to the shard of its first spelling.
pub(super) fn jobs(
    family: &Family,
    shard: Shard,
) -> Result<impl Iterator<Item = Result<Job>> + Send + '_> {
    // For each game so far, the index of its first spelling and whether this shard has it.
    let mut firsts: HashMap<Digest, (u64, bool)> = HashMap::new();
    let job = move |(member, index): (Result<Member>, u64)| {
        let Member { values, rules } = member?;
        // Two spellings of a game are twins only under the same claim.
        let claim = family.claim_for(&values).map(|claim| format!("\n{claim}")).unwrap_or_default();
        let (normal_form, rules) = match Game::new(&rules) {
            Ok(game) => (Digest::of(&(game.normal_form() + &claim), []), game.to_string()),
            Err(_) => (Digest::of(&format!("{rules}{claim}"), [0]), rules),
        };
        let ordinal = firsts.len() as u64;
        let (first, is_own) = *firsts.entry(normal_form).or_insert((index, holds(shard, ordinal)));
        let twin_of = (first != index).then_some(first);
        Ok(is_own.then_some(Job { index, member: Member { values, rules }, twin_of }))
    };
    Ok(family.members()?.zip(0..).map(job).filter_map(Result::transpose))
}

/// Each round of games is dealt out, one to a shard. The deal starts at a scrambled place, since
/// otherwise one shard might get every game with some hard value of a parameter.
fn holds(shard: Shard, ordinal: u64) -> bool {
    let round = ordinal / shard.count;
    let start = (Digest::of("shard", [round as i64]).number() % u128::from(shard.count)) as u64;
    (start + ordinal) % shard.count + 1 == shard.number
}
