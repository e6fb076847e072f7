//! What a cell tells its front end.
//!
//! In mexlab's kernel that is a line of JSON on standard output, behind a mark that the relay
//! chose, so it keeps its place among what the cell prints. In a plain evcxr kernel it is evcxr's
//! own protocol.

use serde_json::{Map, Value, json};
use std::fmt::Display;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// Set once the first cell of mexlab's kernel has begun.
pub(super) static MARK: OnceLock<String> = OnceLock::new();
pub(super) static HAS_FAILED: AtomicBool = AtomicBool::new(false);
/// At this line evcxr forgets the variables that the cell has defined.
pub(super) const FAILURE_LINE: &str = "EVCXR_ERROR_OCCURRED";

/// Returns false if no relay listens.
pub(super) fn send(event: &Value) -> bool {
    let Some(mark) = MARK.get() else { return false };
    println!("{mark}{event}");
    true
}

/// Shows one value, in each of these MIME types.
pub(super) fn show(forms: &[(&str, &str)]) {
    crate::budget::checkpoint();
    let data: Map<String, Value> =
        forms.iter().map(|&(mime, form)| (mime.into(), form.trim_end().into())).collect();
    if send(&json!({ "event": "show", "data": data })) {
        return;
    }
    for (mime, form) in forms {
        // A line of a user's text must not pass for one of the protocol's.
        let form = form.replace("\nEVCXR_", "\n\u{200b}EVCXR_");
        let guard = if form.starts_with("EVCXR_") { "\u{200b}" } else { "" };
        println!("EVCXR_BEGIN_CONTENT {mime}\n{guard}{}\nEVCXR_END_CONTENT", form.trim_end());
    }
}

/// Fails the cell with an error.
pub fn fail(error: &dyn Display) {
    HAS_FAILED.store(true, Ordering::Relaxed);
    if !send(&json!({ "event": "error", "text": error.to_string() })) {
        eprintln!("{error}");
        println!("{FAILURE_LINE}");
    }
}
