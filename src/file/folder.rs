//! Files whose names mexlab chooses. A ledger tells its own from those of the user.

use super::overlap;
use crate::error::invalid;
use crate::{Error, Result};
use hmac_sha256::Hash;
use itertools::Itertools;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

thread_local! {
    static IS_FORCED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, in which a call that fills a folder also replaces files that are the user's own or
/// were edited. This is what `--force` does.
pub fn forced<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_FORCED.set(self.0);
        }
    }
    let _restore = Restore(IS_FORCED.replace(true));
    work()
}

/// A file that is ready to be written.
pub(crate) struct Draft {
    /// The path within the folder.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Draft {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Draft {
        Draft { name: name.into(), bytes: bytes.into() }
    }
}

/// A folder that one kind of work fills. Admit every file before writing the first.
#[doc(hidden)]
pub struct Folder {
    path: PathBuf,
    /// Each line has a SHA-256 digest and a name, as `sha256sum` prints them.
    ledger: PathBuf,
    /// A run that was cut short leaves two digests for a name, and the file has one of them.
    earlier: BTreeMap<String, BTreeSet<String>>,
    written: Mutex<BTreeMap<String, String>>,
    inputs: Vec<PathBuf>,
}

impl Folder {
    /// Each owner has its own ledger, so that several can share a folder.
    pub fn open(path: &Path, owner: &str) -> Result<Folder> {
        let ledger = path.join(format!(".mexlab.{owner}.sha256"));
        let bytes = match fs::read(&ledger) {
            Ok(bytes) => bytes,
            Err(cause) if is_absent(&cause) => Vec::new(),
            Err(cause) => return Err(Error::file("read", &ledger, cause)),
        };
        let mut earlier: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for line in String::from_utf8_lossy(&bytes).lines() {
            if let Some((digest, name)) = line.split_once("  ")
                && stays_inside(name)
            {
                earlier.entry(name.into()).or_default().insert(digest.into());
            }
        }
        let path = path.to_owned();
        Ok(Folder { path, ledger, earlier, written: Mutex::default(), inputs: Vec::new() })
    }

    /// These files are never replaced, even by force.
    pub(crate) fn sparing(self, inputs: Vec<PathBuf>) -> Folder {
        Folder { inputs, ..self }
    }

    /// The file in which a writer notes each file before it puts that in place.
    pub fn ledger(&self) -> &Path {
        &self.ledger
    }

    /// Refuses a name that a file of the user's has.
    pub fn admit(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        if fs::metadata(&path).is_err() {
            return Ok(());
        }
        if self.inputs.iter().any(|input| overlap::would_replace(&path, input)) {
            return Err(invalid!("{} is an input; choose another folder", path.display()));
        }
        if IS_FORCED.get() || self.is_unchanged(name) {
            return Ok(());
        }
        let is_edited = self.earlier.contains_key(name);
        Err(Error::InTheWay { path, is_edited })
    }

    /// Nothing is lost by replacing a file with the same bytes, whoever wrote it.
    pub(crate) fn admit_draft(&self, draft: &Draft) -> Result<()> {
        if digest_of_file(&self.path.join(&draft.name)) == Some(hex(Hash::hash(&draft.bytes))) {
            return Ok(());
        }
        self.admit(&draft.name)
    }

    pub(crate) fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        super::write(self.path.join(name), |out| {
            let mut hashing = Hashing { out, hash: Hash::new() };
            fill(&mut hashing)?;
            // It is noted before it is in place, so that an interrupt leaves no file unaccounted.
            self.note(name, hex(hashing.hash.finalize()))
        })
    }

    pub(crate) fn write_draft(&self, draft: &Draft) -> Result<()> {
        self.write(&draft.name, |out| Ok(out.write_all(&draft.bytes)?))
    }

    /// Deletes what an earlier run wrote and this one did not, unless it was edited.
    pub(crate) fn finish(self) -> Result<()> {
        let written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        for name in self.earlier.keys() {
            if !written.contains_key(name) && self.is_unchanged(name) {
                remove(&self.path.join(name))?;
            }
        }
        if written.is_empty() {
            return remove(&self.ledger);
        }
        let lines = written.iter().map(|(name, digest)| ledger_line(name, digest)).join("");
        super::write(&self.ledger, |out| Ok(out.write_all(lines.as_bytes())?))
    }

    /// Writes all of these files, or none if one of the user's is in the way.
    pub(crate) fn fill(self, drafts: &[Draft]) -> Result<()> {
        drafts.iter().try_for_each(|draft| self.admit_draft(draft))?;
        drafts.iter().try_for_each(|draft| self.write_draft(draft))?;
        self.finish()
    }

    /// Whether the file is as mexlab wrote it.
    fn is_unchanged(&self, name: &str) -> bool {
        let Some(digests) = self.earlier.get(name) else { return false };
        digest_of_file(&self.path.join(name)).is_some_and(|digest| digests.contains(&digest))
    }

    fn note(&self, name: &str, digest: String) -> Result<()> {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        let mut ledger = fs::OpenOptions::new().create(true).append(true).open(&self.ledger)?;
        ledger.write_all(ledger_line(name, &digest).as_bytes())?;
        written.insert(name.into(), digest);
        Ok(())
    }
}

fn ledger_line(name: &str, digest: &str) -> String {
    format!("{digest}  {name}\n")
}

/// A ledger may come with a folder from someone else.
fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if path.exists() => Err(Error::file("delete", path, cause)),
        _ => Ok(()),
    }
}

fn digest_of_file(path: &Path) -> Option<String> {
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        return None;
    }
    let mut hashing = Hashing { out: io::sink(), hash: Hash::new() };
    io::copy(&mut fs::File::open(path).ok()?, &mut hashing).ok()?;
    Some(hex(hashing.hash.finalize()))
}

fn hex(digest: [u8; 32]) -> String {
    digest.iter().map(|byte| format!("{byte:02x}")).join("")
}

struct Hashing<W> {
    out: W,
    hash: Hash,
}

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.out.write(bytes)?;
        self.hash.update(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
