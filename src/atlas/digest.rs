//! Short names for long data. Logs store them, so they must be the same in every version.

use serde::{Deserialize, Serialize};
use std::num::ParseIntError;

/// The first 128 bits of a SHA-256 hash.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Digest([u8; 16]);

pub(super) struct Digester(hmac_sha256::Hash);

impl Digester {
    pub fn new() -> Digester {
        Digester(hmac_sha256::Hash::new())
    }

    /// The length goes first, so that no two lists of texts give the same bytes.
    pub fn text(&mut self, text: &str) {
        self.0.update((text.len() as u64).to_le_bytes());
        self.0.update(text);
    }

    pub fn finish(self) -> Digest {
        Digest(*self.0.finalize().first_chunk().expect("the hash has 32 bytes"))
    }
}

impl Digest {
    pub fn of(label: &str, numbers: impl IntoIterator<Item = i64>) -> Digest {
        let mut digester = Digester::new();
        digester.text(label);
        for number in numbers {
            digester.0.update(number.to_le_bytes());
        }
        digester.finish()
    }

    pub fn number(self) -> u128 {
        u128::from_be_bytes(self.0)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> String {
        format!("{:032x}", digest.number())
    }
}

impl TryFrom<String> for Digest {
    type Error = ParseIntError;

    fn try_from(hexadecimal: String) -> Result<Digest, ParseIntError> {
        Ok(Digest(u128::from_str_radix(&hexadecimal, 16)?.to_be_bytes()))
    }
}
