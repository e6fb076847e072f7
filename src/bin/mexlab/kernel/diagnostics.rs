//! Keeps evcxr from showing rustc's advice in place of its error.
//!
//! evcxr does that if the advice points into the user's code and the error does not. It counts the
//! imports as the user's code, but not a cell's last value.

use itertools::Itertools;
use serde_json::{Value, json};

/// rustc's lines of JSON, where advice to import something has no place in the source.
pub fn with_unplaced_imports(messages: &str) -> String {
    messages.split('\n').map(|line| amended(line).unwrap_or_else(|| line.into())).join("\n")
}

fn amended(line: &str) -> Option<String> {
    let mut diagnostic: Value = serde_json::from_str(line).ok()?;
    for advice in diagnostic.get_mut("children")?.as_array_mut()? {
        let text = advice["message"].as_str()?;
        let import = advice["spans"][0]["suggested_replacement"].as_str().unwrap_or_default();
        if text.starts_with("consider importing") && !import.is_empty() {
            advice["message"] = json!(format!("{text}: {}", import.trim_end()));
            advice["spans"] = json!([]);
        }
    }
    Some(diagnostic.to_string())
}
