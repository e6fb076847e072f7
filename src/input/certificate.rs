//! A certificate from a user's file.

use super::source::{open, read_text};
use crate::Result;
use crate::proof::Certificate;
use std::path::Path;

impl Certificate {
    /// Reads a certificate. Nothing in it is believed until it is verified.
    pub fn read(path: impl AsRef<Path>) -> Result<Certificate> {
        read_text(open(path.as_ref())?, path.as_ref())?.parse()
    }
}
