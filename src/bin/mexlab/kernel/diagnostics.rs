//! Keeps evcxr from showing rustc's advice in place of its error.
//!
//! evcxr does that if the advice points into the user's code and the error does not. It counts the
//! imports as the user's code, but not a cell's last value.

use itertools::Itertools;
use serde_json::{Value, json};

/// rustc's lines of JSON, where advice to import something is part of the error's own label.
pub fn with_unplaced_imports(messages: &str) -> String {
    messages.split('\n').map(|line| amended(line).unwrap_or_else(|| line.into())).join("\n")
}

fn amended(line: &str) -> Option<String> {
    let mut diagnostic: Value = serde_json::from_str(line).ok()?;
    let notes = diagnostic.get_mut("children")?.as_array_mut()?;
    let is_import = |note: &Value| {
        note["message"].as_str().is_some_and(|text| text.starts_with("consider importing"))
    };
    let advice = notes.remove(notes.iter().position(is_import)?);
    let import = advice["spans"][0]["suggested_replacement"].as_str()?.trim_end();
    let label = diagnostic.pointer_mut("/spans/0/label")?;
    *label = json!(format!("{}; try `{import}`", label.as_str().unwrap_or("not found")));
    Some(diagnostic.to_string())
}
