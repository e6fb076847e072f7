//! Games to play, each as one HTML page that needs no network.
//!
//! The solvers run here, and the page receives every move and value as data: it only draws and
//! looks up.
//!
//! ```
//! use mexlab::play;
//! use mexlab::prelude::*;
//!
//! let page = play::queen(&Queen::wythoff(2)?, 16)?.title("Bring her home");
//! assert!(page.html().contains("<h1>Bring her home</h1>"));
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! play::chopsticks(&Chopsticks::default())?.save("chopsticks.html")?;
//! # Ok::<(), mexlab::Error>(())
//! ```

mod hands;
mod page;
mod picture;
mod side;
mod squares;

pub use hands::chopsticks;
pub use page::Page;
pub use squares::{piles, queen};

use crate::game::Value;

/// The score of a game already won, which is more than the plies of any game that fits a page.
const WON: i64 = 10_000;

/// A value as one number in the same order, so that a page needs only to compare numbers.
fn score(value: Value) -> i64 {
    match value {
        Value::Win(plies) => WON - i64::from(plies),
        Value::Loss(plies) => i64::from(plies) - WON,
        Value::Draw => 0,
    }
}
