//! Amounts of memory, and the refusal of work that is known to need too much.

use super::Budget;
use crate::error::{excerpt, invalid};
use crate::{Error, Result};
use bytesize::ByteSize;

/// Nothing of this size fits anyway, and a product of two such sizes stays inside u128.
const HOPELESS_SIZE: u128 = 1 << 56;
/// Fewer bytes than these are not worth asking the system about beforehand.
const LEAST_PROBED: u128 = 64 << 20;

impl Budget {
    /// Reads an amount of memory such as `512MB` or `16GiB`, as bytes.
    #[doc(hidden)]
    pub fn parse_memory(text: &str) -> Result<u64> {
        let amount = text.trim().to_ascii_lowercase();
        // As for a cluster's scheduler, a bare prefix is a power of 1,024.
        let binary = if amount.ends_with(['k', 'm', 'g', 't']) { "ib" } else { "" };
        let size = format!("{amount}{binary}").parse::<ByteSize>().map_err(|_| {
            invalid!("`{}` is no amount of memory; write it like 512MB or 16GiB", excerpt(text))
        })?;
        Ok(size.as_u64())
    }
}

/// Refuses work whose `bytes(size)` pass the limit, and names the largest `unit` that would fit.
pub(crate) fn admit(
    what: &str,
    unit: &str,
    size: usize,
    bytes: impl Fn(u128) -> u128,
) -> Result<()> {
    let limit = Budget::current().memory();
    let size = (size as u128).min(HOPELESS_SIZE);
    let needed = bytes(size);
    if needed <= limit && size < HOPELESS_SIZE {
        // Asking without touching costs nothing, and finds a cap that the system has set.
        let probe = &mut Vec::<u8>::new();
        let refused = needed > LEAST_PROBED
            && std::hint::black_box(probe).try_reserve_exact(needed as usize).is_err();
        return if refused { Err(not_granted(what, needed)) } else { Ok(()) };
    }
    let (mut fits, mut too_large) = (0, size);
    while too_large - fits > 1 {
        let middle = (fits + too_large) / 2;
        if bytes(middle) <= limit { fits = middle } else { too_large = middle }
    }
    let advice = if fits == 0 {
        "choose smaller parameters".into()
    } else {
        format!("{unit} {fits} would fit")
    };
    Err(Error::OutOfMemory(format!(
        "{what} needs about {}, over the memory limit of {}; {advice}, or raise the limit with \
         --max-memory or a Budget",
        in_units(needed),
        in_units(limit),
    )))
}

pub(super) fn not_granted(what: &str, bytes: u128) -> Error {
    Error::OutOfMemory(format!(
        "{what} needs about {} of memory, which the system does not grant",
        in_units(bytes)
    ))
}

pub(crate) fn in_units(bytes: u128) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = (bytes.max(1).ilog2() as usize / 10).min(units.len() - 1);
    let amount = bytes as f64 / 1024f64.powi(power as i32);
    let digits = if amount < 1e4 { format!("{amount:.1}") } else { format!("{amount:.1e}") };
    format!("{} {}", digits.trim_end_matches(".0"), units[power])
}
