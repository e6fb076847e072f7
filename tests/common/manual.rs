//! The examples of the manual, as its reader would copy them.

use std::fs;
use std::path::Path;

pub struct Example {
    /// As in `docs/rules.md`.
    pub page: String,
    /// What follows the opening fence, as in `rust,no_run`.
    pub language: String,
    pub code: String,
}

/// Every fenced block of every page, in the order of reading.
pub fn examples() -> Vec<Example> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = vec!["README.md".to_owned(), "CHANGELOG.md".to_owned()];
    for entry in fs::read_dir(root.join("docs")).unwrap() {
        pages.push(format!("docs/{}", entry.unwrap().file_name().display()));
    }
    pages.retain(|page| page.ends_with(".md"));

    let mut examples = Vec::new();
    for page in pages {
        let text = fs::read_to_string(root.join(&page)).unwrap();
        for block in text.split("\n```").skip(1).step_by(2) {
            let (language, code) = block.split_once('\n').unwrap();
            let page = page.clone();
            examples.push(Example { page, language: language.into(), code: code.into() });
        }
    }
    examples
}
