//! What the kernel adds to each cell before it is compiled. Nothing else may call this.

use super::channel::{FAILURE_LINE, HAS_FAILED, MARK, send};
use super::diversion::Diversion;
use super::kept;
use crate::Progress;
use crate::budget::DEFAULT_LISTENER;
use crate::budget::stop::IS_INTERRUPTED;
use serde_json::json;
use std::env;
use std::panic::{Location, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub use super::diversion::Input;
pub use super::kept::{CopyIfPlain, NoCopy, Spare, keep, keep_assigned, restored};
pub use crate::budget::stop::checkpoint;

/// The relay creates this file in its folder to ask for a stop.
const INTERRUPT_FILE: &str = "interrupt";
/// And this one once evcxr has started. Until then it would wait for ever for a line to be read.
const STARTED_FILE: &str = "started";
const INTERRUPT_POLL: Duration = Duration::from_millis(50);
/// A shorter task shows no progress.
const FIRST_PROGRESS: Duration = Duration::from_secs(1);

/// The relay's folder. The first use connects this process to it.
static RELAY: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let folder = PathBuf::from(env::var_os("MEXLAB_RELAY")?);
    MARK.set(env::var("MEXLAB_RELAY_MARK").ok()?).ok()?;
    DEFAULT_LISTENER.get_or_init(|| Arc::new(report_progress));
    std::panic::set_hook(Box::new(report_panic));
    let watched = folder.clone();
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(INTERRUPT_POLL);
            read_interrupt(&watched);
        }
    });
    Some(folder)
});

/// All cells are compiled from a file of one name, so only the address of that name tells a line of
/// the running cell from one of a closure that an earlier cell has left.
static FILE_OF_CELL: AtomicUsize = AtomicUsize::new(0);

/// A cell that is running. It ends when this is dropped.
pub struct Cell {
    diversion: Option<Diversion>,
    /// The variables that the cell moves or defines anew.
    at_risk: &'static [&'static str],
}

impl Cell {
    /// Sends all input and output through the relay, which keeps it apart from evcxr's protocol.
    #[track_caller]
    pub fn begin(at_risk: &'static [&'static str], input: Input) -> Cell {
        FILE_OF_CELL.store(Location::caller().file().as_ptr().addr(), Ordering::Relaxed);
        HAS_FAILED.store(false, Ordering::Relaxed);
        RELAY.as_deref().inspect(|folder| read_interrupt(folder));
        let diversion = RELAY.as_deref().and_then(|folder| Diversion::to(folder, input).ok());
        send(&json!({ "event": "began" }));
        Cell { diversion, at_risk }
    }
}

impl Drop for Cell {
    fn drop(&mut self) {
        let has_failed = HAS_FAILED.load(Ordering::Relaxed);
        let kept = kept::settle(has_failed);
        // The line also ends whatever the cell has left open in the buffer.
        let at_risk = &self.at_risk;
        send(&json!({ "event": "ended", "failed": has_failed, "at_risk": at_risk, "kept": kept }));
        drop(self.diversion.take());
        // A thread may have left a line open between two cells, and evcxr's marker must start its
        // own.
        if RELAY.as_deref().is_some_and(|folder| folder.join(STARTED_FILE).exists()) {
            send(&json!({ "event": "line" }));
        }
        if has_failed {
            println!("{FAILURE_LINE}");
        }
    }
}

/// Fails the cell at the `?` that has called this.
#[track_caller]
pub fn fail_here(error: &dyn std::fmt::Display) {
    send(&json!({ "event": "place", "line": line_in_cell(Location::caller()) }));
    super::channel::fail(error);
}

/// The cell has ended at a panic or an interrupt.
pub fn unwound() {
    HAS_FAILED.store(true, Ordering::Relaxed);
}

/// Takes the place of `eprint!`, since two streams would lose the order of their lines.
pub fn eprint(text: std::fmt::Arguments) {
    let text = text.to_string();
    if !send(&json!({ "event": "stderr", "text": text })) {
        eprint!("{text}");
    }
}

fn read_interrupt(folder: &Path) {
    IS_INTERRUPTED.store(folder.join(INTERRUPT_FILE).exists(), Ordering::Relaxed);
}

fn report_progress(progress: &Progress) {
    if progress.elapsed >= FIRST_PROGRESS {
        let percent = 100.0 * progress.done as f64 / progress.total.max(1) as f64;
        let mut text =
            format!("{}: {percent:.0}% after {} s", progress.task, progress.elapsed.as_secs());
        if progress.left.is_some() {
            text += &format!(", {}", progress.left_in_words());
        }
        send(&json!({ "event": "progress", "text": if progress.finished { "" } else { &text } }));
    }
}

fn line_in_cell(place: &Location) -> Option<u32> {
    (place.file().as_ptr().addr() == FILE_OF_CELL.load(Ordering::Relaxed)).then(|| place.line())
}

fn report_panic(panic: &PanicHookInfo) {
    let line = panic.location().and_then(line_in_cell);
    let text = panic.payload_as_str().unwrap_or("a value that is not text");
    let place = panic.location().map(Location::to_string);
    send(&json!({ "event": "panic", "text": text, "place": place, "line": line }));
}
