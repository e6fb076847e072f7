//! The files of a proof: its certificate, and its export to Walnut.

use super::{Draft, Folder};
use crate::proof::{Certificate, Proof};
use crate::{Error, Result};
use itertools::Itertools;
use std::path::Path;

impl Certificate {
    /// Writes it as JSON.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        super::write(path, |out| Ok(write!(out, "{self}")?))
    }
}

impl Proof {
    /// Writes a home folder for Walnut 6.2. If Walnut is started in that folder, its command
    /// `load prove.txt;` decides the proof again. Nothing is written if a file of your own is in
    /// the way; see [`forced`](super::forced).
    pub fn save_walnut(&self, folder: impl AsRef<Path>) -> Result<()> {
        let home = folder.as_ref();
        let files = self.walnut_files()?;
        let drafts = files.into_iter().map(|(name, text)| Draft::new(name, text)).collect_vec();
        Folder::open(home, "walnut")?.fill(&drafts)?;
        for path in Proof::WALNUT_FOLDERS.map(|name| home.join(name)) {
            std::fs::create_dir_all(&path).map_err(|cause| Error::file("write", &path, cause))?;
        }
        Ok(())
    }
}
