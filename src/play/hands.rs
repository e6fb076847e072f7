//! The data of Chopsticks.

use super::page::{Kind, Page};
use super::{WON, picture, score};
use crate::chopsticks::{Chopsticks, Hands, Move, Position};
use crate::error::invalid;
use crate::{Error, Result};
use itertools::Itertools;
use serde_json::json;

const FINGERS: u32 = 5;
/// As many as fit side by side on a phone.
const MOST_HANDS: usize = 3;

/// Chopsticks, with the switches for addition, dying and transfers on the page.
///
/// They start as in `rules`, whose other settings hold throughout. The page draws one to three
/// hands for each player, and a limit from 2 to 5.
pub fn chopsticks(rules: &Chopsticks) -> Result<Page> {
    let Chopsticks { limit, hands, .. } = *rules;
    if limit < 2 {
        return Err(invalid!("limit {limit} leaves no game to play; use 2 to {FINGERS}"));
    }
    if limit > FINGERS {
        let problem = format!("a drawn hand has {FINGERS} fingers, too few for limit {limit}");
        return Err(Error::TooLarge(format!("{problem}; use 2 to {FINGERS}")));
    }
    if hands > MOST_HANDS {
        return Err(Error::TooLarge(format!("a page draws 1 to {MOST_HANDS} hands a player, not {hands}")));
    }
    let variants: Vec<_> = rules.variants().iter().map(variant).try_collect()?;
    let data = json!({
        "won": WON,
        "limit": limit,
        "start": rules.start()?.mover.fingers(),
        "selected": switches(rules),
        "rule": rule(rules),
        "variants": variants,
    });
    Ok(Page::new(Kind::Chopsticks, rules.to_string(), &data, picture::hands(hands)))
}

fn switches(rules: &Chopsticks) -> [String; 3] {
    [rules.addition.to_string(), rules.dies.to_string(), rules.transfer.to_string()]
}

/// A `Variant` of `web/fingers.js`. A tap depends on two hands alone, and a transfer on one
/// player's, so listing the moves against opponents with equal hands finds them all.
fn variant(rules: &Chopsticks) -> Result<serde_json::Value> {
    let solution = rules.solution()?;
    let total = |hands: &Hands| hands.fingers().iter().sum::<u32>();
    let sizes = rules.most_fingers() as usize + 1;
    let mut taps = vec![vec![None; sizes]; sizes];
    let mut transfers = Vec::new();
    for &mover in solution.hands() {
        let mut own = Vec::new();
        for fingers in 1..=rules.most_fingers() {
            let other = Hands::new(&vec![fingers; rules.hands])?;
            for (action, next) in rules.legal_moves(&Position { mover, other })? {
                match action {
                    Move::Tap { from, to } => {
                        taps[from as usize][to as usize] = Some(total(&next.mover) + to - total(&other));
                    }
                    Move::Transfer { from, to, fingers } => own.push([from, to, fingers]),
                }
            }
        }
        transfers.push(own.into_iter().unique().collect_vec());
    }
    Ok(json!({
        "switches": switches(rules),
        "hands": solution.hands().iter().map(Hands::to_string).collect_vec(),
        "taps": taps,
        "transfers": transfers,
        "scores": solution.iter().map(|(_, value)| score(value)).collect_vec(),
    }))
}

/// The settings that the page has no switch for, in words.
fn rule(rules: &Chopsticks) -> String {
    let sentences = [
        (rules.allow_swaps, "A transfer may merely swap the hands."),
        (rules.no_emptying, "A transfer may not empty a hand."),
        (rules.no_reviving, "A transfer may not revive a hand."),
        (rules.misere, "Whoever runs out of fingers wins."),
        (!rules.misere, "Whoever runs out of fingers loses."),
    ];
    sentences.iter().filter(|sentence| sentence.0).map(|sentence| sentence.1).join(" ")
}
