use std::fmt;
use std::path::{Path, PathBuf};

/// The result of anything in mexlab that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What was wrong, and what would work. Each error prints as one line.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument is outside what the function takes.
    #[error("{0}")]
    Invalid(String),
    /// Rule text could not be read.
    #[error("term {number} of the rules, `{term}`: {problem}")]
    #[non_exhaustive]
    Rules {
        /// The term's place in the rule text, from 1.
        number: usize,
        /// The term as it was written.
        term: String,
        /// What is wrong with it.
        problem: String,
    },
    /// An input or a result passes a fixed limit, such as that of a format.
    #[error("{0}")]
    TooLarge(String),
    /// The work needs more memory than the [`Budget`](crate::Budget) or the system grants.
    #[error("{0}")]
    OutOfMemory(String),
    /// The time that was allowed is over.
    #[error("{0}")]
    OutOfTime(String),
    /// The terms or positions at hand are too few for an answer.
    #[error("{0}")]
    TooLittleData(String),
    /// The question is sound, but no method here answers it for these rules.
    #[error("{0}")]
    OutOfReach(String),
    /// Grundy values were asked of a game that can return to these positions.
    #[error("Grundy values need a game without cycles, but play can go {}", .0.join(" → "))]
    Cycle(Vec<String>),
    /// A user's file or pasted text is broken or ambiguous.
    #[error("line {line}: {problem}")]
    #[non_exhaustive]
    Input {
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// A file could not be read or written.
    #[error("cannot {action} {}: {source}", path.display())]
    #[non_exhaustive]
    File {
        /// `read`, `write` or `delete`.
        action: &'static str,
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: std::io::Error,
    },
    /// Filling a folder would replace a file that is not as mexlab wrote it.
    #[error(
        "{} {}, so nothing was written; move it, choose another place, or replace it with --force \
         (in Rust, `file::forced`)",
        path.display(),
        if *is_edited { "was changed after mexlab wrote it" } else { "is in the way" }
    )]
    #[non_exhaustive]
    InTheWay {
        /// The file.
        path: PathBuf,
        /// Whether mexlab once wrote it.
        is_edited: bool,
    },
    /// A stream refused output.
    #[error("cannot write the output: {0}")]
    Output(#[from] std::io::Error),
    /// polars or plotters reported an error.
    #[error("{0}")]
    Library(String),
}

// `unwrap` and `main` print this form, so it is the readable one too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error {
    /// Whether a sound request met a limit: of size, memory, time, data or method.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Error::TooLarge(_)
                | Error::OutOfMemory(_)
                | Error::OutOfTime(_)
                | Error::TooLittleData(_)
                | Error::OutOfReach(_)
        )
    }

    pub(crate) fn file(action: &'static str, path: &Path, source: std::io::Error) -> Self {
        let path = path.to_owned();
        Error::File { action, path, source }
    }
}

macro_rules! invalid {
    ($($message:tt)*) => { $crate::Error::Invalid(format!($($message)*)) };
}
pub(crate) use invalid;

/// A user's text, shortened and put on one line for an error message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 48;
    let visible = |c: char| if c.is_control() { ' ' } else { c };
    let mut short: String = text.trim().chars().take(LONGEST).map(visible).collect();
    if text.trim().chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}

/// Finds `word` among the names, ignoring case. The error lists the names.
pub(crate) fn choose<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        invalid!("unknown {what} `{}`; use one of {}", excerpt(word), names.join(", "))
    })
}

/// Gives a field-less enum its `Display` and `FromStr` from one list of names.
macro_rules! named_variants {
    ($type:ident, $what:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $($type::$variant => $name),+ })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                $crate::error::choose($what, text, &[$(($name, $type::$variant)),+])
            }
        }
    };
}
pub(crate) use named_variants;
