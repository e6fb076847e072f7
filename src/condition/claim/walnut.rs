//! Advice for a claim that is written in the language of the prover Walnut.

use crate::condition::parse::SyntaxError;

const DICTIONARY: &str = "this looks like Walnut's notation. Here write `forall x:` for Ax, \
    `exists x:` for Ex, `and`, `or` and `not` for &, | and ~, `implies` for =>, `iff` for <=>, and \
    `let f(x) = …;` for def, with no $ in a call. In place of ?msd_fib, give --numeration 1,1";

/// For a text that could not be read.
pub(super) fn advice(text: &str) -> Option<SyntaxError> {
    let starts_quantifier = |at: usize| {
        let after = text[at + 1..].trim_start();
        let name = after.find(|sign: char| !sign.is_ascii_lowercase()).unwrap_or(after.len());
        let follows_word = text[..at].ends_with(char::is_alphanumeric);
        !follows_word && name == 1 && after[name..].starts_with([' ', ',', '('])
    };
    let quantifiers =
        text.match_indices(['A', 'E']).map(|it| it.0).filter(|&at| starts_quantifier(at));
    let signs = ["?msd", "?lsd", "$", "~", "@", "eval "].into_iter().filter_map(|it| text.find(it));
    let at = quantifiers.chain(signs).min()?;
    Some(SyntaxError { at, problem: DICTIONARY.into() })
}
