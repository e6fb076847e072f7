//! Keeps evcxr from showing rustc's warnings or its advice in place of an error.

use itertools::Itertools;
use serde_json::{Value, json};

/// rustc's lines of JSON, without the warnings, which evcxr takes for errors.
pub fn for_evcxr(messages: &str) -> String {
    let amended = |line: &str| match serde_json::from_str::<Value>(line) {
        Ok(diagnostic) if diagnostic["level"] == "warning" => None,
        Ok(diagnostic) => {
            Some(with_advice_in_label(diagnostic).map_or(line.into(), |it| it.to_string()))
        }
        Err(_) => Some(line.to_owned()),
    };
    messages.split('\n').filter_map(amended).join("\n")
}

/// Makes the notes that point at other lines a part of the error's own label.
///
/// evcxr shows a note that points into the user's code in place of an error that does not. It
/// counts the imports and the statements as the user's code, but not a cell's last value.
fn with_advice_in_label(mut diagnostic: Value) -> Option<Value> {
    let place =
        diagnostic["spans"].as_array()?.iter().position(|span| span["is_primary"] == true)?;
    let own = diagnostic["spans"][place].clone();
    // Such an error is evcxr's own, and only its notes tell the user something.
    if own["text"].to_string().contains("evcxr_") {
        return None;
    }
    let points_elsewhere = |note: &mut Value| {
        let span = &note["spans"][0];
        span["file_name"] == own["file_name"] && span["line_start"] != own["line_start"]
    };
    let notes = diagnostic["children"].as_array_mut()?.extract_if(.., points_elsewhere);
    let advice = notes.filter_map(|note| advice(&note)).collect_vec();
    let label = own["label"].as_str().map(String::from).into_iter().chain(advice).join("; ");
    if !label.is_empty() {
        diagnostic["spans"][place]["label"] = json!(label);
    }
    Some(diagnostic)
}

/// The line that a note suggests, if it is not one of evcxr's.
fn advice(note: &Value) -> Option<String> {
    let span = &note["spans"][0];
    let replacement = span["suggested_replacement"].as_str()?;
    if replacement.starts_with("use ") {
        return Some(format!("try `{}`", replacement.trim_end()));
    }
    let [line] = &span["text"].as_array()?[..] else { return None };
    let old = line["text"].as_str().filter(|text| !text.contains("evcxr_"))?;
    let column = |end: &str| Some(line[end].as_u64()? as usize - 1);
    let before = String::from_iter(old.chars().take(column("highlight_start")?));
    let after = String::from_iter(old.chars().skip(column("highlight_end")?));
    Some(format!("try `{}`", [&before, replacement, &after].concat().trim()))
}
