//! Numbers as other scripts and word processors write them.

use std::borrow::Cow;

/// Turns Persian, Arabic and full-width digits, and the signs that go with them, into ASCII, and
/// drops invisible marks.
pub(crate) fn ascii_digits(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let plain = |c: char| match c {
        // Each of these runs of digits starts at a multiple of 16.
        '٠'..='٩' | '۰'..='۹' | '０'..='９' => char::from_digit(u32::from(c) % 16, 10),
        '−' | '–' | '‐' | '‑' | '－' => Some('-'),
        '،' | '，' => Some(','),
        '؛' => Some(';'),
        '٫' | '．' => Some('.'),
        '“' | '”' => Some('"'),
        '\u{a0}' => Some(' '),
        // Narrow spaces group thousands. As apostrophes they cannot pass for the gap between two
        // numbers.
        '\u{2009}' | '\u{202f}' => Some('\''),
        '\u{feff}'
        | '\u{61c}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}' => None,
        c => Some(c),
    };
    text.chars().filter_map(plain).collect::<String>().into()
}
