//! Joins the markup, styles, scripts and data of a game into one document.
//!
//! There is no build step: the modules of `web/` are joined without their `import` lines. So an
//! `import` takes one line, and top-level names must differ within a page.
//!
//! The script has no rules, and plays the move that leaves the lowest score. A win scores 10,000 less
//! the moves to the end, a loss the negative of that, and a draw 0. The queen's moves are a bit for each
//! step, in one mask or one for each square. A pass, forbidding and a second player add lists of their
//! own. Chopsticks has, for each setting, what each tap makes of a hand, and the transfers.

use crate::error::invalid;
use crate::text::escape;
use crate::{Result, file};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

macro_rules! web {
    ($($name:literal),+) => { concat!($(include_str!(concat!("web/", $name))),+) };
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Queen,
    Piles,
    Chopsticks,
}

impl Kind {
    fn title(self) -> &'static str {
        match self {
            Kind::Queen => "The queen’s way home",
            Kind::Piles => "Two piles",
            Kind::Chopsticks => "Chopsticks",
        }
    }

    fn style(self) -> &'static str {
        match self {
            Kind::Queen => web!("page.css", "board.css"),
            Kind::Piles => web!("page.css", "board.css", "piles.css"),
            Kind::Chopsticks => web!("page.css", "chopsticks.css"),
        }
    }

    /// The modules as one script, each after those it imports. They then share one scope, so their
    /// top-level names must differ, and each `import` must fit on one line.
    fn script(self) -> String {
        let shared = web!("dom.js", "frame.js", "score.js", "ban.js", "match.js", "controls.js");
        let own = match self {
            Kind::Queen => web!("squares.js", "setup.js", "aim.js", "board.js", "queen.js"),
            Kind::Piles => {
                web!("squares.js", "setup.js", "aim.js", "board.js", "pile.js", "piles.js")
            }
            Kind::Chopsticks => web!("fingers.js", "hand.js", "chopsticks.js"),
        };
        let lines = shared.lines().chain(own.lines()).filter(|line| !line.starts_with("import "));
        lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
    }
}

/// Fills each `{{name}}` in one pass, so that a user's text is never searched for slots.
fn fill(template: &str, slots: &[(&str, &str)]) -> String {
    let filled = |piece| slots.iter().find(|slot| slot.0 == piece).map_or(piece, |slot| slot.1);
    template.split("{{").flat_map(|part| part.split("}}")).map(filled).collect()
}

/// A playable game. It shows in a notebook cell, and saves as one HTML file that works offline.
///
/// ```
/// use mexlab::prelude::*;
///
/// let page = play::queen(&Queen::wythoff(2)?, 12)?.title("Three diagonals");
/// assert!(page.html().contains("Three diagonals"));
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Page {
    kind: Kind,
    title: String,
    rules: String,
    data: String,
    picture: String,
}

impl Page {
    pub(super) fn new(
        kind: Kind,
        rules: String,
        data: &serde_json::Value,
        picture: String,
    ) -> Page {
        // With no `<`, a game's name cannot close the element that holds the data.
        let data = data.to_string().replace('<', "\\u003c");
        Page { kind, title: kind.title().into(), rules, data, picture }
    }

    /// This page under another heading, which is plain text.
    #[must_use]
    pub fn title(mut self, title: &str) -> Page {
        self.title = title.into();
        self
    }

    /// The whole document. The same game always gives the same text.
    pub fn html(&self) -> String {
        let slots = [
            ("title", &*escape::html(&self.title)),
            ("style", self.kind.style()),
            ("crown", super::picture::CROWN),
            ("data", &self.data),
            ("script", &self.kind.script()),
        ];
        fill(web!("page.html"), &slots)
    }

    /// Writes [`html`](Self::html) to a file that ends in `.html`, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let is_html =
            |ending: &OsStr| ["html", "htm"].iter().any(|html| ending.eq_ignore_ascii_case(html));
        if !path.extension().is_none_or(is_html) {
            return Err(invalid!("a page is HTML, so {} should end in .html", path.display()));
        }
        file::write(path, |out| Ok(out.write_all(self.html().as_bytes())?))
    }

    /// One line of HTML for a notebook cell. The frame keeps the game's keys and styles to itself;
    /// its script reveals it and hides the picture, which therefore stays wherever scripts do not
    /// run.
    pub(crate) fn cell_html(&self) -> String {
        let slots = [
            ("page", &*escape::html(&self.html())),
            ("description", &escape::html(&self.description())),
            ("picture", &BASE64_STANDARD.encode(&self.picture)),
        ];
        fill(web!("cell.html"), &slots).replace('\n', " ")
    }

    /// One line of plain text, for a front end that shows no HTML.
    pub(crate) fn description(&self) -> String {
        escape::one_line(&format!("{}: a playable page for {}", self.title, self.rules))
    }
}

impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description())
    }
}

#[cfg(test)]
mod tests {
    use crate::play;
    use crate::queen::Queen;

    #[test]
    fn a_cell_is_one_line_with_a_frame_and_a_picture() {
        let page = play::queen(&Queen::nim(), 4).unwrap().title("\"><b>\n{{page}}");
        let cell = page.cell_html();
        assert_eq!(cell.lines().count(), 1);
        assert_eq!(cell.matches("<iframe ").count(), 1);
        assert_eq!(cell.matches("&lt;!doctype html&gt;").count(), 1);
        assert!(cell.contains("<img src=\"data:image/svg+xml;base64,"));
        assert!(!cell.contains("<b>") && !cell.contains("<script"));
        assert_eq!(page.description(), "\"><b> {{page}}: a playable page for nim");
    }
}
