//! Reads what follows the colon of a term.

use crate::Result;
use crate::error::{excerpt, invalid};
use crate::rules::{LEAVES_TWO, MOST_PILES};
use crate::sequence::{LARGEST_PARAMETER, parameter};
use itertools::Itertools;

/// The amounts of one `subtract`, and the digits of one code.
const MOST_AMOUNTS: usize = 1_000;

/// Reads a list such as `s=2,t=3` or `1,2`, and gives the numbers by the places of their keys.
pub(super) fn read_parameters(
    list: Option<&str>,
    name: &str,
    keys: &[&str],
    example: &str,
) -> Result<Vec<Option<i64>>> {
    let mut values = vec![None; keys.len()];
    for (place, argument) in list.into_iter().flat_map(|list| list.split(',')).enumerate() {
        let (place, number) = match argument.split_once('=') {
            Some((key, number)) => (keys.iter().position(|&known| known == key), number),
            None => (Some(place).filter(|&place| place < keys.len()), argument),
        };
        let Some(place) = place else {
            let shown = excerpt(argument);
            return Err(invalid!("`{shown}` is no parameter of {name}; write it like {example}"));
        };
        let key = keys[place];
        let Ok(number) = number.replace('−', "-").parse::<i64>() else {
            return Err(invalid!(
                "{key} must be a whole number up to {LARGEST_PARAMETER}, not `{}`; write it like \
                 {example}",
                excerpt(number)
            ));
        };
        if values[place].replace(number).is_some() {
            return Err(invalid!("{key} is given twice"));
        }
    }
    Ok(values)
}

pub(super) fn read_piles(list: &str) -> Result<usize> {
    let piles = list.parse().ok().filter(|piles| (1..=MOST_PILES).contains(piles));
    piles.ok_or_else(|| {
        invalid!("write it like piles:3, with 1 to {MOST_PILES}; rules without it have two piles")
    })
}

pub(super) fn read_amounts(list: &str) -> Result<Vec<i64>> {
    let amount = |text: &str| match text.parse() {
        Ok(amount) => parameter("an amount", amount, 1),
        Err(_) => Err(invalid!(
            "an amount must be a whole number up to {LARGEST_PARAMETER}, not `{}`; write it \
             like subtract:1,3,4",
            excerpt(text)
        )),
    };
    if list.is_empty() {
        return Err(invalid!("the amounts are missing; write it like subtract:1,3,4"));
    }
    let amounts: Vec<i64> = list.split(',').map(amount).try_collect()?;
    if amounts.len() > MOST_AMOUNTS {
        return Err(invalid!(
            "subtract takes up to {MOST_AMOUNTS} amounts; a condition in move(…) can say more"
        ));
    }
    Ok(amounts)
}

pub(super) fn read_code(code: &str) -> Result<Vec<u8>> {
    // Winning Ways prints a raised point.
    let Some((before, after)) = code.split_once(['.', '·', '•']) else {
        return Err(invalid!("a code needs its point; write it like octal:.77 or octal:4.005"));
    };
    let mut digits = match before {
        "" | "0" => vec![0],
        "4" => vec![LEAVES_TWO],
        _ => {
            return Err(invalid!(
                "before the point a code has 0 or 4, since a move that takes nothing must split"
            ));
        }
    };
    for sign in after.chars() {
        let digit = sign
            .to_digit(8)
            .ok_or_else(|| invalid!("`{}` is no octal digit; use 0 to 7", sign.escape_debug()))?;
        digits.push(digit as u8);
    }
    if before.is_empty() && after.is_empty() {
        return Err(invalid!("the digits are missing; write it like octal:.77"));
    }
    if after.len() > MOST_AMOUNTS {
        return Err(invalid!("a code may have up to {MOST_AMOUNTS} digits"));
    }
    Ok(digits)
}
